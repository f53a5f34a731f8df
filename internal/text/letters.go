package text

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

func foldFully(s string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKD.String(s)))
}

// foldedLetters holds each Latin, Greek and Cyrillic letter folded, and the rest
// of printable ASCII. Text of only these needs no normalizing, which would take
// most of the time of loading a long list.
var foldedLetters = sync.OnceValue(func() *[0x530]string {
	var table [0x530]string
	for r := range rune(len(table)) {
		if s := string(r); printableASCII(s) || unicode.In(r, unicode.Lu, unicode.Ll) && norm.NFC.IsNormalString(s) {
			table[r] = foldFully(s)
		}
	}
	return &table
})

// simpleLetters reports whether all of s is in foldedLetters.
func simpleLetters(s string) bool {
	table := foldedLetters()
	for _, r := range s {
		if int(r) >= len(table) || table[r] == "" {
			return false
		}
	}
	return true
}

func foldSimpleLetters(s string) string {
	table := foldedLetters()
	if !strings.ContainsFunc(s, func(r rune) bool { return table[r] != string(r) }) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range s {
		b.WriteString(table[r])
	}
	return b.String()
}
