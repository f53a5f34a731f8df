package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Clean returns s without anything that could steer a terminal or reorder a
// line: escape sequences, control characters and direction overrides. A tab or
// line end becomes a space, and invalid UTF-8 becomes U+FFFD.
func Clean(s string) string {
	if printableASCII(s) || !strings.ContainsFunc(s, needsCleaning) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\x1b':
			size = escapeLength(s)
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			b.WriteByte(' ')
		case r == utf8.RuneError || !needsCleaning(r):
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return b.String()
}

// escapeLength measures the sequence at the start of s, so that its printable
// tail is dropped with it. Of an unfinished one, only the Escape is dropped.
func escapeLength(s string) int {
	switch {
	case strings.HasPrefix(s, "\x1b["):
		for i := 2; i < len(s) && s[i] >= ' ' && s[i] <= '~'; i++ {
			if s[i] >= '@' {
				return i + 1
			}
		}
	case strings.HasPrefix(s, "\x1b]"):
		if i := strings.IndexAny(s[2:], "\a\x1b") + 2; i >= 2 {
			if s[i] == '\a' {
				return i + 1
			}
			if strings.HasPrefix(s[i:], "\x1b\\") {
				return i + 2
			}
		}
	}
	return 1
}

// Tidy returns s clean, trimmed, in normal form C and with single spaces.
func Tidy(s string) string {
	if (printableASCII(s) || simpleLetters(s)) && !strings.Contains(s, "  ") {
		return strings.TrimSpace(s)
	}
	return norm.NFC.String(strings.Join(strings.Fields(Clean(s)), " "))
}

// Fold returns the form in which two names are equal if they differ only in
// case, spacing or Unicode normal form.
func Fold(s string) string {
	s = Tidy(s)
	if printableASCII(s) {
		return strings.ToLower(s)
	}
	if simpleLetters(s) {
		return foldSimpleLetters(s)
	}
	return foldFully(s)
}

// Width returns the columns that clean text takes on a terminal.
func Width(s string) int {
	if printableASCII(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}

func printableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

// needsCleaning reports whether [Clean] has to look at a character. A byte that is
// not UTF-8 reads as [utf8.RuneError].
func needsCleaning(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return r < ' ' || r > '~'
	case r >= '─' && r <= '⟿': // boxes, bars and ticks, which most turns of a game have
		return false
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029' || r == '\ufeff' || r == utf8.RuneError
}
