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

func isLetter(r rune) bool {
	return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= 'А' && r <= 'я' || r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsMark(r))
}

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

// isSimple reports whether s is a word or phrase in which nothing could be a mark:
// a letter, and then letters and digits with single spaces or hyphens between.
func isSimple(s string) bool {
	parted := true
	for i, r := range s {
		switch {
		case isLetter(r), i > 0 && r >= '0' && r <= '9':
			parted = false
		case parted, r != ' ' && r != '-':
			return false
		default:
			parted = true
		}
	}
	return !parted
}

// listLines yields the lines that may hold words, without what is around them.
func listLines(lines iter.Seq[textfile.Line]) iter.Seq[textfile.Line] {
	return func(yield func(textfile.Line) bool) {
		for line := range lines {
			if !isSimple(line.Text) {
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

// listText returns the part of a line that may hold words. It keeps the empty
// cells that a table's row begins with.
func listText(line string) string {
	s := strings.TrimLeft(line, " "+separators)
	lead := strings.TrimLeft(line[:len(line)-len(s)], " ")
	if _, exact := cutExact(s); exact {
		return s
	}
	if inner, whole := textfile.Unquote(s); whole && (strings.ContainsAny(inner, ":|[#") || strings.Count(inner, ",") > 1 || strings.HasSuffix(inner, ",")) {
		s = strings.Trim(inner, " "+separators) // a whole line, pasted into one cell
	}
	s, _ = textfile.CutRemark(s)
	if strings.Contains(s, "=") && assignment.MatchString(s) {
		s = s[strings.IndexAny(s, "[({")+1:]
	}
	if !hasLetter(s) || endsInColon(s) || isBracketedHeading(s) || isBanner(s) {
		return ""
	}
	if s[0] == '|' {
		s = strings.Trim(s, "| ") // a row of a Markdown table
	}
	if lead != "" && !isMarked(s) && letterOf(s) == "" {
		return lead + s
	}
	return s
}

// cutMarker removes a bullet or a list number.
func cutMarker(s string) (rest string, found bool) {
	rest, _ = textfile.CutBullet(s)
	rest, _ = textfile.CutListNumber(rest)
	if number, after, ok := strings.Cut(rest, ": "); ok && textfile.IsNumber(number) {
		rest = after
	}
	for _, mark := range otherMarks {
		if !strings.HasSuffix(rest, mark) { // *stress* is no bullet
			rest = strings.TrimPrefix(rest, mark)
		}
	}
	return rest, len(rest) < len(s)
}

// otherMarks are bullets that only a list of words can afford: in other files
// they could begin a name or a number.
var otherMarks = []string{"o\t", "[ ] ", "[x] ", "-", "*"}

// cutHint splits word: hint or word|hint. A number before the word is neither,
// and nor is the colon in a time of day.
func cutHint(s string) (word, hint string, found bool) {
	lettered, start := false, 0
	for at, r := range s {
		switch {
		case r != '|' && r != ':':
			lettered = lettered || unicode.IsLetter(r)
		case !lettered:
			start = at + 1
		case r == '|' || !inTime(s, at):
			return s[start:at], s[at+1:], true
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
	if r.columns == nil && !r.alone && !r.hinted && isSimple(s) && !r.headings[r.line.Number] {
		r.addPhrase(r.unnumbered(s), "")
		return
	}
	if entry, exact := cutExact(s); exact {
		r.add(entry.Word, entry.Hint)
		return
	}
	if r.headings[r.line.Number] || !r.enclosedLists && isEnclosed(s) {
		r.report.Warn(r.line, "skipped as a heading", `End it with a colon to say so. If it is an entry, write it as "New York"|`)
		return
	}
	if r.columns != nil {
		r.readRow(s)
		return
	}
	if isEnclosed(s) || isBold(s) && !r.bold {
		r.report.WarnOnce(r.line, "read as words, though it could be a heading", "If it is a heading, end it with a colon.")
		s = strings.Trim(s, brackets)
	}
	if r.lettered {
		_, s = cutLetter(s)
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
	case !found && r.hinted && strings.Contains(s, ":") && isMarked(s):
		r.report.Warn(r.line, "skipped, as what stands before the colon is a number", `To keep it, write it as "1984"|"a novel"`)
	case !found && r.hinted && longestEntry(s) > 2:
		r.report.Warn(r.line, "read as an entry, though it could be the rest of a hint", "Keep each hint on one line.")
		r.readCells(s, "")
	case !found && r.marked:
		r.readCells(strings.TrimPrefix(s, "o\t"), "")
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
