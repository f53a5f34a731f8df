package textfile

import (
	"slices"
	"strings"
	"unicode"
)

// Mentions reports whether s has any of the lower-case words as a whole word,
// in any letter case. It is how a heading or a title is told from data.
func Mentions(s string, words []string) bool {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(words, strings.ToLower(word)) {
			return true
		}
	}
	return false
}
