package jumble

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quadmud/quadmud/internal/textfile"
)

// layout is how a word file as a whole is laid out.
type layout struct {
	// top is the last line of the titles and the header row.
	top int
	// columns is set for a table.
	columns *columns
	// headings are the numbers of the lines that name a part of the list.
	headings map[int]bool
	// enclosedLists is set if the lines in brackets hold words, and are no headings.
	enclosedLists bool
	// numeric marks the columns that hold a number on most lines.
	numeric []bool
	// alone is set if the words are all on one line.
	alone bool

	// The rest say what most lines are like.
	hinted   bool // word: hint
	dashed   bool // word - hint
	marked   bool // • word, or 1. word
	bold     bool // **word**
	lettered bool // a) word
	numbered bool // 1 word, or word 1
	wordy    bool // word word word
}

const (
	// surveyed is how many lines are looked at to find the layout.
	surveyed = 500
	// longestSurveyed is how many bytes of each: enough for a word and its hint.
	longestSurveyed = 5 * (textfile.MaxName + textfile.MaxText)
)

// sample is the first lines of a list.
type sample []textfile.Line

// most reports whether more than half of the lines pass a test.
func (s sample) most(test func(string) bool) bool {
	count := 0
	for _, line := range s {
		if test(line.Text) {
			count++
		}
	}
	return 2*count > len(s)
}

func survey(file *textfile.File, report *textfile.Report) layout {
	var lines sample
	for line := range listLines(file.Lines(new(textfile.Report))) {
		line.Text = line.Text[:min(len(line.Text), longestSurveyed)]
		if lines = append(lines, line); len(lines) == surveyed {
			break
		}
	}
	var l layout
	if len(lines) > 0 && isJSON(file, lines[0].Text) {
		report.Error(lines[0], "this is JSON, not a list of words", wordShape)
	}
	if l.enclosedLists = areEnclosedLists(lines); !l.enclosedLists {
		lines = slices.DeleteFunc(lines, func(line textfile.Line) bool { return isEnclosed(line.Text) })
	}
	l.headings = findHeadings(lines, file)
	lines = l.skipTop(lines, file, report)
	l.alone = len(lines) == 1
	lines = slices.DeleteFunc(lines, isExact)
	l.hinted = lines.most(hasHint)
	if l.alone && l.hinted {
		word, hint, _ := cutHint(lines[0].Text)
		l.hinted = !hasTitleWord(word) && (!isList(hint) || strings.Count(hint, ",") < 2)
	}
	l.dashed = !l.hinted && lines.most(func(s string) bool { _, _, found := cutDash(s); return found && !hasHint(s) })
	l.bold = lines.most(isBold)
	l.marked = lines.most(isMarked)
	l.lettered = len(lines) > 1 && slices.Contains([]string{"a b", "i ii"}, letterOf(lines[0].Text)+" "+letterOf(lines[1].Text))
	l.numbered = !l.alone && lines.most(func(s string) bool {
		word, _, _ := cutHint(s)
		_, found := cutNumberColumn(word)
		return found && !isMarked(s) && !strings.ContainsAny(word, separators)
	})
	l.wordy = !l.alone && !l.hinted && !l.dashed && !l.marked && lines.most(func(s string) bool { return longestEntry(s) > 2 })
	if l.columns == nil && !l.hinted && len(lines) > 1 && lines.most(isDefinition) {
		report.Warn(lines[0], "the second column was read as hints", "To say so, begin with the header row: word,hint")
		l.columns = &columns{separator: textfile.Separator(lines[0].Text), word: 0, hint: 1, count: 2}
		l.wordy = false
	}
	l.numeric = numericColumns(lines)
	if l.hinted && lines.most(func(s string) bool {
		_, hint, _ := cutHint(s)
		return isList(hint) && len(textfile.Fields(hint, separators)) > 2
	}) {
		report.Warn(lines[0], "the list after each colon was read as a hint", "If those are the words, put them on the line below their heading.")
	}
	return l
}

// isJSON knows an object, or a list of them. A list of strings reads as it is.
func isJSON(file *textfile.File, firstWords string) bool {
	for line := range file.Lines(new(textfile.Report)) {
		s := strings.TrimSpace(line.Text)
		if s != "[" {
			return strings.HasPrefix(strings.TrimPrefix(s, "["), "{") && (s == "{" || strings.Contains(firstWords, `":`))
		}
	}
	return false
}

func hasHint(s string) bool {
	_, _, found := cutHint(s)
	return found
}

func isMarked(s string) bool {
	s, _ = textfile.Unquote(s)
	_, found := cutMarker(s)
	return found
}

// cutLetter splits "a) word" or "ii. word" into its letter, made small, and the rest.
func cutLetter(s string) (letter, rest string) {
	at := strings.IndexAny(s, ".)")
	if at < 1 || at+1 == len(s) || s[at+1] != ' ' && s[at+1] != '\t' || !isBare(s[:at]) || at > 1 && strings.Trim(s[:at], "ivxIVX") != "" {
		return "", s
	}
	return strings.ToLower(s[:at]), strings.TrimSpace(s[at+1:])
}

func letterOf(s string) string {
	letter, _ := cutLetter(s)
	return letter
}

// longestEntry counts the words of a line's longest entry.
func longestEntry(s string) int {
	s, _, _ = cutHint(s)
	longest := 0
	for _, cell := range textfile.Fields(s, separators) {
		cell, _ = cutMarker(cell)
		longest = max(longest, len(strings.Fields(cell)))
	}
	return longest
}

// isDefinition knows a flash card: a word in one cell, and a sentence in the next.
func isDefinition(s string) bool {
	cells := textfile.Fields(s, textfile.Separator(s))
	if len(cells) != 2 || !hasLetter(cells[0]) {
		return false
	}
	left, right := len(strings.Fields(cells[0])), len(strings.Fields(cells[1]))
	return right > 2 && right > left+1
}

func numericColumns(lines sample) []bool {
	var counts []int
	for _, line := range lines {
		for i, cell := range textfile.Fields(line.Text, separators) {
			if i == len(counts) {
				counts = append(counts, 0)
			}
			if textfile.IsNumber(cell) {
				counts[i]++
			}
		}
	}
	numeric := make([]bool, len(counts))
	for i, count := range counts {
		numeric[i] = count > 1 && 2*count > len(lines)
	}
	return numeric
}

// isCapital reports whether the first letter of s is a capital.
func isCapital(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }))
	return unicode.IsUpper(first)
}

func isAnyOf(s string, names []string) bool { return slices.Contains(names, strings.ToLower(s)) }
