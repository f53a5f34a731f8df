package jumble

import (
	"regexp"
	"strings"

	"github.com/quadmud/quadmud/internal/textfile"
)

// readCells reads the entries of a line. The hint is for the last.
func (r *wordReader) readCells(s, hint string) {
	if word := unmarked(s); !r.alone && isSimple(word) && isPlainHint(strings.TrimLeft(hint, " ")) {
		r.addPhrase(r.unnumbered(word), hint)
		return
	}
	if hint = strings.TrimLeft(hint, " "+separators); hint != "" && strings.Count(s, `"`)%2 == 1 {
		hint = strings.Join(textfile.Fields(`"`+hint, separators), ", ") // the colon was inside a cell
	} else if inner, whole := textfile.Unquote(hint); whole {
		hint = inner
	}
	if strings.Contains(s, "','") || strings.Contains(s, "', '") {
		s = singleQuotes.Replace(strings.Trim(s, "'[](){} "))
	}
	if strings.Contains(s, "，") || strings.Contains(s, "、") || strings.Contains(s, "；") {
		s = wideSeparators.Replace(s)
	}
	if at := strings.LastIndex(s, ", and "); at >= 0 {
		s = s[:at+1] + s[at+len(", and"):]
	}
	if strings.HasSuffix(s, ".") && strings.Count(s, ".") == 1 && strings.Contains(s, ",") {
		s = s[:len(s)-1] // a list written as a sentence
	}
	last, count, column := "", 0, -1
	for cell := range textfile.Cells(s, separators) {
		if column++; !hasLetter(cell) || cell[0] < 'A' && textfile.IsNumber(cell) {
			continue
		}
		if column < len(r.numeric) && r.numeric[column] && len(textfile.Fields(s, separators)) == len(r.numeric) {
			r.report.Warn(r.line, textfile.Show(cell)+" was left out, as it stands in a column of numbers", "")
			continue
		}
		if count++; count > 1 {
			r.addCell(last, "")
		}
		if last = cell; len(r.entries) > maxWords {
			return
		}
	}
	if r.alone && count == 1 && hint == "" && !strings.HasSuffix(r.line.Text, "|") {
		r.readSpaced(last)
	} else if count > 0 {
		r.addCell(last, hint)
	}
}

// unmarked is the short way to the word of most lines.
func unmarked(s string) string {
	s, _ = textfile.Unquote(s)
	s, _ = textfile.CutBullet(s)
	s, _ = textfile.CutListNumber(s)
	return s
}

var (
	singleQuotes   = strings.NewReplacer("','", ",", "', '", ",")
	wideSeparators = strings.NewReplacer("，", ",", "、", ",", "；", ";")
)

// readSpaced reads a file in which only spaces stand between the entries.
func (r *wordReader) readSpaced(s string) {
	for cell := range textfile.Cells(s, " ") {
		if r.addCell(cell, ""); len(r.entries) > maxWords {
			return
		}
	}
}

// nextNumber finds the second column of a numbered list: "1. cat   6. dog".
var nextNumber = regexp.MustCompile(` \d+[.)] `)

// addCell adds an entry without the marks around it.
func (r *wordReader) addCell(s, hint string) {
	marked := false
	if !isBare(s) {
		s, marked = cutMarker(unwrap(s))
	}
	if isBare(s) {
		r.add(s, hint)
		return
	}
	if marked && len(s) < textfile.MaxText && strings.ContainsAny(s, ".)") {
		for at := nextNumber.FindStringIndex(s); at != nil; at = nextNumber.FindStringIndex(s) {
			r.addCell(s[:at[0]], "")
			s = s[at[1]:]
		}
	}
	if _, rest, found := strings.Cut(s, "] "); found && s[0] == '[' {
		s = rest // a heading on the word's own line
	}
	s = r.unnumbered(s)
	if word, aside, found := strings.Cut(s, " ("); found && hint == "" && hasLetter(word) && strings.HasSuffix(aside, ")") {
		r.report.WarnOnce(r.line, "what stands in brackets after a word was read as its hint", "")
		s, hint = word, aside[:len(aside)-1]
	}
	if s = unwrap(s); !hasLetter(s) || endsInColon(s) || isBracketedHeading(s) {
		return
	}
	r.addPhrase(s, hint)
}

// addPhrase adds an entry whose spaces may have been meant as separators.
func (r *wordReader) addPhrase(s, hint string) {
	if strings.Contains(s, "  ") || r.wordy && strings.Contains(s, " ") {
		r.report.WarnOnce(r.line, "words with only spaces between them were read as one phrase, here and wherever else", "If they are separate words, put commas between them.")
	}
	r.add(s, hint)
}

// unnumbered removes the number beside an entry, if most lines have one.
func (r *wordReader) unnumbered(s string) string {
	if !r.numbered {
		return s
	}
	rest, found := cutNumberColumn(s)
	if found {
		r.report.WarnOnce(r.line, "the number beside each word was left out", `To keep it, write the entry as "Apollo 11"|`)
	}
	return rest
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
	if s == "" || isLetterOrDigit(s[0]) && isLetterOrDigit(s[len(s)-1]) {
		return s
	}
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

func isLetterOrDigit(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
