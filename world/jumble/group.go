// Package jumble is the word jumble: its word groups, their file, and the
// rules. It does no I/O, and knows nothing of players or storage.
package jumble

import "sync"

// Group is a checked list of words, each of which can be scrambled. It never changes.
type Group struct {
	// Entries are in file order.
	Entries []Entry

	// known is built for the first game, so a group that is only listed costs less.
	known    answers
	indexing sync.Once
}

// has reports whether guess is a word of the group.
func (g *Group) has(guess string) bool {
	g.indexing.Do(func() {
		g.known = newAnswers(len(g.Entries))
		for _, entry := range g.Entries {
			g.known.add(entry.Word)
		}
	})
	return g.known.has(guess)
}

// Entry is a word or phrase, with its hint if it has one.
type Entry struct {
	Word, Hint string
}
