package textfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CutBullet removes a list's bullet from the start of s.
func CutBullet(s string) (rest string, found bool) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r < utf8.RuneSelf:
		// These also begin words, so a space must follow.
		found = strings.IndexByte("-*+>", byte(r)) >= 0 && len(s) > 1 && (s[1] == ' ' || s[1] == '\t')
	default:
		// Word's bullets are pasted as private-use characters.
		found = strings.ContainsRune("•◦‣⁃∙·▪▫■□●○◆◇►▸➢➤→✓✔☐–—", r) || unicode.Is(unicode.Co, r)
	}
	if !found {
		return s, false
	}
	return strings.TrimLeft(s[size:], " \t"), true
}

// CutListNumber removes "1.", "1)", "(1)", "#1" or "1 -" from the start of s.
func CutListNumber(s string) (rest string, found bool) {
	if s == "" || !isDigit(s[0]) && s[0] != '(' && s[0] != '#' {
		return s, false
	}
	number := s
	if !isDigit(s[0]) {
		number = s[1:]
	}
	rest = strings.TrimLeft(number, "0123456789")
	switch {
	case len(rest) == len(number) || rest == "":
		return s, false
	case rest[0] == ')', rest[0] == '.' && (len(rest) == 1 || !isDigit(rest[1])):
		rest = strings.TrimPrefix(rest[1:], ")")
	case strings.HasPrefix(rest, " - "):
		rest = rest[2:]
	case s[0] != '#' || rest[0] != ' ' && rest[0] != '\t':
		return s, false
	}
	return strings.TrimLeft(rest, " \t"), true
}

// IsRule reports whether s is a line drawn across a page, such as ---- or ====.
func IsRule(s string) bool {
	return len(s) >= 3 && strings.Trim(s, "-=_*~—–─|+: \t") == ""
}

// Underlined reports whether a rule is drawn right under a line, as under a title.
func (f *File) Underlined(line Line) bool {
	next, _, _ := strings.Cut(f.After(line).text, "\n")
	return IsRule(trimEnd(next))
}

// Outdented reports whether a line is at the margin and the next few are all
// indented, as a list is under its title.
func (f *File) Outdented(line Line) bool {
	const few = 5
	count := 0
	for next := range f.After(Line{Number: line.Number - 1}).Lines(new(Report)) {
		if indented := next.Text[0] == ' ' || next.Text[0] == '\t'; indented == (count == 0) {
			return false
		}
		if count++; count > few {
			break
		}
	}
	return count > 2
}
