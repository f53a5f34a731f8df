package lineedit

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Typed is the line up to the cursor: what Tab would complete.
func (e *Editor) Typed() string { return string(e.line[:e.cursor]) }

// Complete extends what was typed as far as the candidates, which are clean
// whole lines, agree. If that is no further, it returns the parts in which they
// differ, to be listed.
func (e *Editor) Complete(candidates []string) (options []string) {
	if len(candidates) == 0 {
		return nil
	}
	common := candidates[0]
	for _, candidate := range candidates[1:] {
		common = common[:sharedStart(common, candidate)]
	}
	if len(candidates) == 1 && e.cursor == len(e.line) && strings.TrimRight(common, ` /\`) == common {
		common += " " // ready for the next word, unless it is a folder
	}
	if len(candidates) == 1 || utf8.RuneCountInString(common) > utf8.RuneCount(e.line[:e.cursor]) {
		if len(common)+len(e.line)-e.cursor <= e.limit {
			e.remove(0, e.cursor)
			e.insert([]byte(common)...)
		}
		return nil
	}
	words := common[:strings.LastIndexByte(common, ' ')+1]
	for _, candidate := range candidates {
		if option := candidate[sharedStart(candidate, words):]; option != "" {
			options = append(options, option)
		}
	}
	return options
}

// sharedStart is the length of the start of a that b has too, in any case.
func sharedStart(a, b string) int {
	for i, r := range a {
		other, size := utf8.DecodeRuneInString(b)
		if size == 0 || unicode.ToLower(r) != unicode.ToLower(other) {
			return i
		}
		b = b[size:]
	}
	return len(a)
}
