package jumble

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/quadmud/quadmud/internal/textfile"
)

// separators stand between entries.
const separators = ",;\t"

func isLetter(r rune) bool { return unicode.IsLetter(r) || r > unicode.MaxLatin1 && unicode.IsMark(r) }

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// isBare reports whether s is one word and nothing else, as most lines are.
func isBare(s string) bool {
	for _, r := range s {
		if !isLetter(r) {
			return false
		}
	}
	return true
}

// listLines yields the lines that may hold words, without what is around them.
func listLines(file *textfile.File, report *textfile.Report) iter.Seq[textfile.Line] {
	return func(yield func(textfile.Line) bool) {
		for line := range file.Lines(report) {
			if !isBare(line.Text) {
				line.Text = listText(line.Text)
			}
			if line.Text != "" && !yield(line) {
				return
			}
		}
	}
}

// assignment begins a list that was copied from a program: words = ["a", "b"].
var assignment = regexp.MustCompile(`^\w+ *= *[\[({] *(["']|$)`)

// listText returns the part of a line that may hold words.
func listText(s string) string {
	s = strings.TrimLeft(s, " "+separators)
	if _, exact := cutExact(s); exact {
		return s
	}
	if inner, whole := textfile.Unquote(s); whole && (strings.ContainsAny(inner, ":|[#") || strings.Count(inner, ",") > 1 || strings.HasSuffix(inner, ",")) {
		s = strings.Trim(inner, " "+separators) // a whole line, pasted into one cell
	}
	if at := strings.Index(s, "# "); at == 0 || at > 0 && (s[at-1] == ' ' || s[at-1] == '\t') {
		s = strings.TrimRight(s[:at], " "+separators)
	}
	if strings.Contains(s, "=") && assignment.MatchString(s) {
		s = s[strings.IndexAny(s, "[({")+1:]
	}
	if !hasLetter(s) || strings.HasSuffix(strings.TrimRight(s, `*"`), ":") || isBracketedHeading(s) {
		return ""
	}
	if s[0] == '|' {
		s = strings.Trim(s, "| ") // a row of a Markdown table
	}
	return s
}

func isBracketedHeading(s string) bool {
	return s[0] == '[' && strings.IndexByte(s, ']') == len(s)-1 && !strings.ContainsAny(s[1:2], `"'`) && strings.Count(s, ",") < 2
}

// cutMarker removes a bullet or a list number.
func cutMarker(s string) (rest string, found bool) {
	s, bullet := textfile.CutBullet(s)
	s, number := textfile.CutListNumber(s)
	return s, bullet || number
}

// cutHint splits word: hint or word|hint. A number before the word is neither,
// and nor is the colon in a time of day.
func cutHint(s string) (word, hint string, found bool) {
	lettered := false
	for at, r := range s {
		lettered = lettered || unicode.IsLetter(r)
		if lettered && (r == '|' || r == ':' && !inTime(s, at)) {
			word = s[:at]
			return word[strings.LastIndexAny(word, ":|")+1:], s[at+1:], true
		}
	}
	return s, "", false
}

func inTime(s string, colon int) bool {
	return colon+1 < len(s) && unicode.IsDigit(rune(s[colon-1])) && unicode.IsDigit(rune(s[colon+1]))
}

// cutDash splits "word - hint" and "word = hint".
func cutDash(s string) (word, hint string, found bool) {
	s, _ = cutMarker(s)
	at := strings.IndexAny(s, "=–—")
	if spaced := strings.Index(s, " - "); spaced >= 0 && (at < 0 || spaced < at) {
		at = spaced
	}
	if at < 0 || !hasLetter(s[:at]) {
		return s, "", false
	}
	return s[:at], strings.TrimLeft(s[at:], " -=>–—"), true
}

func (r *wordReader) readLine(s string) {
	if r.columns == nil && isBare(s) && !r.marked {
		r.add(s, "")
		return
	}
	if entry, exact := cutExact(s); exact {
		r.add(entry.Word, entry.Hint)
		return
	}
	if r.headings[r.line.Number] {
		r.report.Warn(r.line, "skipped as a heading", "End it with a colon to say so, or mark it like the words around it.")
		return
	}
	if r.columns != nil {
		r.readRow(s)
		return
	}
	if r.lettered && letterOf(s) != 0 {
		s = strings.TrimSpace(s[2:])
	}
	if r.dashed {
		if word, hint, found := cutDash(s); found {
			r.report.WarnOnce(r.line, "what follows the dash or = was read as a hint, here and on the lines like it", "")
			r.readCells(word, hint)
			return
		}
	}
	word, hint, found := cutHint(s)
	switch {
	case !found:
		r.readCells(s, "")
	case r.alone && strings.Count(s, "|") > 1:
		r.readCells(strings.ReplaceAll(s, "|", ","), "")
	case r.hinted || !strings.Contains(s, ":") || strings.HasPrefix(s, word+"|"):
		r.readCells(word, hint)
	case isList(hint) || r.alone && hasTitleWord(word):
		r.report.Warn(r.line, textfile.Show(strings.TrimSpace(word))+" was read as a heading, and the rest as words", "If it is a word with a hint, write word|hint.")
		r.readCells(hint, "")
	default:
		r.report.WarnOnce(r.line, "what follows the colon was read as a hint, though most lines have none", "If this line is a remark, begin it with #.")
		r.readCells(word, hint)
	}
}

// isList reports whether s is several short entries, and no sentence.
func isList(s string) bool {
	cells := textfile.Fields(s, separators)
	return len(cells) > 1 && strings.Count(strings.Join(cells, ""), " ")*2 < len(cells)
}

// readRow reads a row of a table whose header has said which column is which.
func (r *wordReader) readRow(s string) {
	cells := textfile.Fields(s, r.columns.separator)
	hint := ""
	if at := r.columns.hint; at >= 0 && at == r.columns.count-1 && len(cells) > at {
		hint = strings.Join(cells[at:], r.columns.separator+" ")
	} else if len(cells) > r.columns.count {
		r.report.Error(r.line, "this row has more cells than the header row", "Put double quotes around a text that holds a separator.")
	} else if at >= 0 && at < len(cells) {
		hint = cells[at]
	}
	if r.columns.word < len(cells) && hasLetter(cells[r.columns.word]) {
		r.addCell(cells[r.columns.word], hint)
	} else {
		r.report.Warn(r.line, "skipped, as it has no word in the column of words", "")
	}
}

// readCells reads the entries of a line. The hint is for the last.
func (r *wordReader) readCells(s, hint string) {
	if hint = strings.TrimLeft(hint, " "+separators); strings.Count(s, `"`)%2 == 1 {
		hint = strings.Join(textfile.Fields(`"`+hint, separators), ", ") // the colon was inside a cell
	} else if inner, whole := textfile.Unquote(hint); whole {
		hint = inner
	}
	if strings.Contains(s, "','") || strings.Contains(s, "', '") {
		s = singleQuotes.Replace(strings.Trim(s, "'[](){} "))
	}
	if strings.HasSuffix(s, ".") && strings.Count(s, ".") == 1 && strings.Contains(s, ",") {
		s = s[:len(s)-1] // a list written as a sentence
	}
	last, count := "", 0
	for cell := range textfile.Cells(s, separators) {
		if !hasLetter(cell.Text) || cell.Text[0] < 'A' && textfile.IsNumber(cell.Text) {
			continue
		}
		if count++; count > 1 {
			r.addCell(last, "")
		}
		if last = cell.Text; len(r.entries) > maxWords {
			return
		}
	}
	if r.alone && count == 1 && hint == "" && !strings.HasSuffix(r.line.Text, "|") {
		r.readSpaced(last)
	} else if count > 0 {
		r.addCell(last, hint)
	}
}

var singleQuotes = strings.NewReplacer("','", ",", "', '", ",")

// readSpaced reads a file in which only spaces stand between the entries.
func (r *wordReader) readSpaced(s string) {
	for cell := range textfile.Cells(s, " ") {
		if r.addCell(cell.Text, ""); len(r.entries) > maxWords {
			return
		}
	}
}

// nextNumber finds the second column of a numbered list: "1. cat   6. dog".
var nextNumber = regexp.MustCompile(` \d+[.)] `)

// addCell adds an entry without the marks around it.
func (r *wordReader) addCell(s, hint string) {
	if isBare(s) {
		r.add(s, hint)
		return
	}
	s, marked := cutMarker(unwrap(s))
	if marked && len(s) < textfile.MaxText && strings.ContainsAny(s, ".)") {
		for at := nextNumber.FindStringIndex(s); at != nil; at = nextNumber.FindStringIndex(s) {
			r.addCell(s[:at[0]], "")
			s = s[at[1]:]
		}
	}
	if rest, found := cutNumberColumn(s); found && r.numbered {
		r.report.WarnOnce(r.line, "the number beside each word was left out", `To keep it, write the entry as "Apollo 11"|`)
		s = rest
	}
	if word, aside, found := strings.Cut(s, " ("); found && hint == "" && hasLetter(word) && strings.HasSuffix(aside, ")") {
		r.report.WarnOnce(r.line, "what stands in brackets after a word was read as its hint", "")
		s, hint = word, aside[:len(aside)-1]
	}
	if s = unwrap(s); !hasLetter(s) || strings.HasSuffix(s, ":") || isBracketedHeading(s) {
		return
	}
	if strings.Contains(s, "  ") || r.wordy {
		r.report.WarnOnce(r.line, "words with only spaces between them were read as one phrase, here and wherever else", "If they are separate words, put commas between them.")
	}
	r.add(s, hint)
}

// cutNumberColumn removes a number that only spaces part from an entry.
func cutNumberColumn(s string) (rest string, found bool) {
	if first, rest, ok := strings.Cut(s, " "); ok && textfile.IsNumber(first) {
		return strings.TrimSpace(rest), true
	}
	if at := strings.LastIndexByte(s, ' '); at > 0 && textfile.IsNumber(s[at+1:]) {
		return strings.TrimSpace(s[:at]), true
	}
	return s, false
}

// unwrap removes quotes, even unpaired ones. An apostrophe may begin or end a
// word, so single quotes go only in pairs.
func unwrap(s string) string {
	const doubles = `"“”„«»`
	s = strings.TrimSpace(s)
	if strings.ContainsAny(s, doubles) {
		if bare := strings.Trim(s, doubles+"[](){} "); !strings.ContainsAny(bare, doubles) {
			s = bare
		}
	}
	for _, pair := range [][2]string{{"'", "'"}, {"‘", "’"}, {"`", "`"}, {"**", "**"}, {"*", "*"}, {"_", "_"}} {
		if inner, opened := strings.CutPrefix(s, pair[0]); opened && strings.HasSuffix(inner, pair[1]) {
			s = strings.TrimSuffix(inner, pair[1])
		}
	}
	if strings.Count(s, "[") != strings.Count(s, "]") {
		s = strings.Trim(s, "[]")
	}
	return strings.TrimSpace(s)
}
