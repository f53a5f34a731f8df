package jumble

import (
	"regexp"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/textfile"
)

// columns says where a table has its words and hints. hint is -1 for none.
type columns struct {
	separator         string
	word, hint, count int
}

// The words by which titles and header rows are known.
var (
	wordColumns  = strings.Fields("word words term terms vocabulary vocab answer entry phrase wort mot palabra")
	hintColumns  = strings.Fields("hint hints clue clues definition definitions meaning description")
	otherColumns = strings.Fields("# id no no. nr number index rank level difficulty category group topic theme week unit grade length count frequency points score type notes example translation pos letters syllables")
	labels       = strings.Fields("file author name date class teacher section description source topic")
	listWords    = strings.Fields("words wordlist vocabulary vocab spelling spellings glossary")
	titleWords   = append(strings.Fields("jumble week unit lesson chapter grade title exported generated created updated"), listWords...)
)

// maxTitles is how many lines may stand above the words.
const maxTitles = 5

// skipTop sets top and columns, and returns the lines below the titles and the
// header row.
func (l *layout) skipTop(lines sample, file *textfile.File, report *textfile.Report) sample {
	for i := range min(maxTitles, len(lines)) {
		if isExact(lines[i]) {
			break
		}
		// Under a title, only a row of several names is surely a header.
		if table, found := readHeader(lines[i].Text, lines[i+1:]); found && (i == 0 || table != nil && i+1 < len(lines)) {
			if slices.ContainsFunc(lines[:i], isUnlikeTitle) {
				break
			}
			for _, title := range lines[:i] {
				report.Warn(title, "skipped as a title", "Begin it with # to say so.")
			}
			report.Warn(lines[i], "skipped as a header row", "")
			l.top, l.columns = lines[i].Number, table
			return lines[i+1:]
		}
	}
	for skipped := 0; skipped < maxTitles && len(lines) > 1; skipped++ {
		first := lines[0]
		if isExact(first) {
			break
		}
		signs := titleSigns(first, lines[1:], file)
		if _, header := readHeader(first.Text, lines[1:]); signs < enoughSigns && !header {
			if signs > 0 {
				report.Warn(first, "read as a word, though it could be a title", "If it is a title, begin it with #.")
			}
			break
		}
		report.Warn(first, "skipped as a title", `Begin it with # to say so. If it is an entry, write it as "New York"|`)
		l.top, lines = first.Number, lines[1:]
	}
	return lines
}

func isUnlikeTitle(line textfile.Line) bool {
	s := line.Text
	return !hasTitleWord(s) && (isList(s) || !isCapital(s) && longestEntry(s) < 3)
}

// readHeader knows a header row by its names, or by names above numbers. It
// returns columns if they single out the words.
func readHeader(s string, below sample) (table *columns, found bool) {
	separator := textfile.Separator(s)
	if strings.Count(s, ":") == 1 && !strings.Contains(s, separator) {
		separator = ":"
	}
	names := textfile.Fields(s, separator)
	if len(names) == 1 {
		return nil, len(below) > 0 && isAnyOf(names[0], wordColumns[:2])
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !numberedColumn.MatchString(name) }) {
		return nil, true
	}
	table = &columns{separator: separator, word: -1, hint: -1, count: len(names)}
	known := 0
	for i, name := range names {
		switch known++; {
		case isAnyOf(lastWord(name), wordColumns) && table.word < 0:
			table.word = i
		case isAnyOf(lastWord(name), hintColumns) && table.hint < 0:
			table.hint = i
		case name != "" && !isAnyOf(name, otherColumns):
			known--
		}
	}
	sameWidth := below.most(func(s string) bool { return len(textfile.Fields(s, separator)) == len(names) })
	overNumbers := sameWidth && !slices.ContainsFunc(names, textfile.IsNumber) &&
		below.most(func(s string) bool { return slices.ContainsFunc(textfile.Fields(s, separator), textfile.IsNumber) })
	capitals := isCapital(s) && !below.most(isCapital)
	named := table.word >= 0 && (known == len(names) && (sameWidth || table.hint >= 0) || sameWidth && (table.hint >= 0 || capitals))
	if table.word < 0 || !below.most(func(s string) bool { return strings.Contains(s, separator) }) && table.word > 0 {
		table = nil
	}
	return table, named || overNumbers
}

// numberedColumn heads one of several columns of words.
var numberedColumn = regexp.MustCompile(`(?i)^(word|column|list|week|unit|level) ?\d+$`)

// lastWord is what a column's name comes down to, as in "Spelling word".
func lastWord(name string) string {
	if strings.Count(name, " ") > 1 {
		return name
	}
	return name[strings.LastIndexAny(name, " _")+1:]
}

// enoughSigns is the weight of evidence at which a line is a title.
const enoughSigns = 3

// titleSigns weighs how unlike the lines below a first line is. No one sign is
// proof: a list may well begin with "New York".
func titleSigns(first textfile.Line, below sample, file *textfile.File) int {
	s, _ := textfile.Unquote(first.Text)
	if isMarked(s) || letterOf(s) != "" && letterOf(below[0].Text) != "" || isList(s) && !hasTitleWord(s) || hasHint(s) && below.most(hasHint) && !hasTitleWord(s) {
		return 0
	}
	signs := 0
	weigh := func(weight int, present bool) {
		if present {
			signs += weight
		}
	}
	words := len(strings.Fields(s))
	if word, _, found := cutHint(s); found && below.most(hasHint) {
		s, words = word, len(strings.Fields(word))
	}
	if _, _, dashed := cutDash(s); dashed && below.most(func(s string) bool { _, _, found := cutDash(s); return found }) {
		return 0
	}
	if _, numbered := cutNumberColumn(s); numbered && below.most(func(s string) bool { _, found := cutNumberColumn(s); return found && !isMarked(s) }) {
		return 0
	}
	longest := 0
	for _, line := range below[min(len(below)-1, 2):] { // past any more titles
		longest = max(longest, longestEntry(line.Text))
	}
	oneCell := !strings.ContainsAny(s, separators)
	weigh(4, file.Underlined(first))
	weigh(4, below.most(isMarked) || letterOf(below[0].Text) == "a")
	// In small letters, "unit test" is a phrase like any other.
	titled := hasTitleWord(s) && (isCapital(s) || textfile.Mentions(s, listWords) || strings.ContainsAny(s, "0123456789"))
	titled = titled || isCapital(s) && words > 1 && isAnyOf(strings.Fields(s)[0], []string{"my", "our"}) && textfile.Mentions(s, []string{"list"})
	weigh(2, titled)
	weigh(1, titled && (words > 1 || isAnyOf(first.Text, listWords)))
	weigh(2, file.Outdented(first))
	weigh(3, isLabelled(first.Text) && !below.most(hasHint))
	weigh(2, standsApart(first, below))
	weigh(2, !hasHint(first.Text) && below.most(hasHint))
	weigh(2, oneCell && below.most(func(s string) bool { return strings.ContainsAny(s, separators) }))
	weigh(2, oneCell && len(below) == 1 && longest > 3 && longest > words)
	weigh(1, isCapital(s) && !below.most(isCapital))
	weigh(1, oneCell && words > longest)
	weigh(1, oneCell && words > longest+1)
	weigh(1, words > 1 && strings.ContainsAny(s, "0123456789") && !below.most(func(s string) bool { return strings.ContainsAny(s, "0123456789") }))
	weigh(-1, !isCapital(s))
	weigh(-1, !isCapital(s) && !titled)
	return signs
}

// standsApart reports whether a gap follows the first line, and not every line.
func standsApart(first textfile.Line, below sample) bool {
	if len(below) == 1 {
		return below[0].Number > first.Number+1 && strings.ContainsAny(below[0].Text, separators+" ")
	}
	return below[0].Number-first.Number > below[1].Number-below[0].Number
}

// isLabelled knows a line such as "Author: Ms Oak".
func isLabelled(s string) bool {
	label, _, found := strings.Cut(s, ":")
	return found && isAnyOf(label, labels)
}

func hasTitleWord(s string) bool {
	return textfile.Mentions(s, titleWords) || strings.Contains(strings.ToLower(s), "word list")
}

// mightBeTitle reports whether an export that began with a word could be read without it.
func mightBeTitle(word string, hinted bool) bool {
	return strings.Contains(word, " ") || hasTitleWord(word) || hinted && isCapital(word) ||
		isAnyOf(word, slices.Concat(wordColumns, hintColumns, otherColumns))
}
