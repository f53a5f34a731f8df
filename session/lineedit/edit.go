package lineedit

import (
	"slices"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// edit applies a key that is not text.
func (e *Editor) edit(k key) {
	switch k {
	case keyHome:
		e.cursor = 0
	case keyEnd:
		e.cursor = len(e.line)
	case keyLeft:
		e.cursor = e.before(e.cursor)
	case keyRight:
		e.cursor = e.after(e.cursor)
	case keyWordLeft:
		e.cursor = e.wordStart()
	case keyWordRight:
		e.cursor = e.wordEnd()
	case keyBackspace:
		e.remove(e.before(e.cursor), e.cursor)
	case keyDelete, keyEOF:
		e.remove(e.cursor, e.after(e.cursor))
	case keyKillLeft:
		e.kill(0, e.cursor)
	case keyKillRight:
		e.kill(e.cursor, len(e.line))
	case keyKillWord:
		e.kill(e.wordStart(), e.cursor)
	case keyDeleteWord:
		e.kill(e.cursor, e.wordEnd())
	case keyYank:
		e.insert([]byte(e.killed)...)
	case keyTranspose:
		e.transpose()
	case keyUp:
		e.recall(+1)
	case keyDown:
		e.recall(-1)
	case keyRedraw:
		e.screen.stale = e.mode == Full
	}
}

func (e *Editor) remove(from, to int) {
	e.line, e.cursor = slices.Delete(e.line, from, to), from
	e.overflow = e.overflow && len(e.line) > 0
}

func (e *Editor) kill(from, to int) {
	if from < to && e.ordinary() {
		e.killed = string(e.line[from:to])
	}
	e.remove(from, to)
}

func (e *Editor) transpose() {
	end := e.after(e.cursor)
	middle := e.before(end)
	if start := e.before(middle); start < middle {
		copy(e.line[start:], slices.Concat(e.line[middle:end], e.line[start:middle]))
		e.cursor = end
	}
}

func (e *Editor) recall(steps int) {
	if !e.ordinary() {
		return
	}
	if line, ok := e.history.step(steps, e.line); ok {
		e.line = append(e.line[:0], line...)
		e.cursor, e.overflow = len(line), false
	}
}

func (e *Editor) wordStart() int {
	i := e.cursor
	for i > 0 && e.line[i-1] == ' ' {
		i--
	}
	for i > 0 && e.line[i-1] != ' ' {
		i--
	}
	return i
}

func (e *Editor) wordEnd() int {
	i := e.cursor
	for i < len(e.line) && e.line[i] == ' ' {
		i++
	}
	for i < len(e.line) && e.line[i] != ' ' {
		i++
	}
	return i
}

func (e *Editor) before(offset int) int { return characterStart(e.line, max(offset-1, 0)) }

func (e *Editor) after(offset int) int {
	if offset == len(e.line) {
		return offset
	}
	size, _ := firstCharacter(e.line[offset:])
	return offset + size
}

// firstCharacter measures what a reader would call the first character of text:
// a letter with its accents, or a whole emoji.
func firstCharacter(text []byte) (size, width int) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return 1, 1
	}
	cluster, _, width, _ := uniseg.FirstGraphemeCluster(text, -1)
	return len(cluster), width
}

// lookBack bounds the search for a character's start, and so the work that one
// key can cause. It is a multiple of the size of a flag, which pairs up by position.
const lookBack = 256

// characterStart returns the start of the character that holds text[offset].
func characterStart(text []byte, offset int) int {
	if offset >= len(text) {
		return len(text)
	}
	start := offset
	for start > 0 && !utf8.RuneStart(text[start]) && offset-start < utf8.UTFMax {
		start--
	}
	floor := start - lookBack
	for start > 0 && text[start] >= utf8.RuneSelf && (start > floor || !utf8.RuneStart(text[start])) {
		start--
	}
	for {
		size, _ := firstCharacter(text[start:])
		if start+size > offset {
			return start
		}
		start += size
	}
}
