package lineedit

import (
	"slices"
	"strings"
)

// The most that one connection remembers.
const (
	historyLines = 100
	historyBytes = 8 << 10
)

// history is the lines entered before, oldest first.
type history struct {
	lines []string
	bytes int
	back  int    // how far the player has stepped back
	draft string // what they were typing before that
}

func (h *history) add(line string) {
	if strings.TrimSpace(line) == "" || len(h.lines) > 0 && h.lines[len(h.lines)-1] == line {
		return
	}
	h.bytes += len(line)
	for len(h.lines) >= historyLines || h.bytes > historyBytes && len(h.lines) > 0 {
		h.bytes -= len(h.lines[0])
		h.lines = slices.Delete(h.lines, 0, 1)
	}
	h.lines = append(h.lines, line)
}

// step goes back, or forward if steps is negative, from the line now shown.
func (h *history) step(steps int, shown []byte) (line string, ok bool) {
	back := h.back + steps
	if back < 0 || back > len(h.lines) {
		return "", false
	}
	if h.back == 0 {
		h.draft = string(shown)
	}
	if h.back = back; back == 0 {
		return h.draft, true
	}
	return h.lines[len(h.lines)-back], true
}

func (h *history) rewind() { h.back, h.draft = 0, "" }
