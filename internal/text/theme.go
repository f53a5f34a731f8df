package text

// Reset ends the style that [Style.Escape] began.
const Reset = "\x1b[0m"

// theme gives each style's look at 16 and at 256 colours. Nothing sets a
// background, and the 256 are of middling brightness, so that one theme reads
// on black and on white.
var theme = [...]struct{ basic, rich string }{
	Strong:  {"\x1b[1m", "\x1b[1m"},
	Dim:     {"\x1b[2m", "\x1b[38;5;244m"},
	Title:   {"\x1b[1m", "\x1b[1;38;5;32m"},
	Place:   {"\x1b[36m", "\x1b[38;5;31m"},
	Player:  {"\x1b[35m", "\x1b[38;5;133m"},
	Command: {"\x1b[1;36m", "\x1b[1;38;5;166m"},
	Cue:     {"\x1b[1;36m", "\x1b[1;38;5;166m"},
	Good:    {"\x1b[32m", "\x1b[38;5;28m"},
	Bad:     {"\x1b[31m", "\x1b[38;5;167m"},
	Warning: {"\x1b[33m", "\x1b[38;5;136m"},
	Red:     {"\x1b[31m", "\x1b[38;5;196m"},
	Green:   {"\x1b[32m", "\x1b[38;5;28m"},
	Yellow:  {"\x1b[33m", "\x1b[38;5;136m"},
	Blue:    {"\x1b[94m", "\x1b[38;5;33m"},
	Magenta: {"\x1b[35m", "\x1b[38;5;164m"},
	Cyan:    {"\x1b[36m", "\x1b[38;5;30m"},
}

// Escape returns the sequence that begins the style, or "" if it has none.
func (s Style) Escape(depth Depth) string {
	switch {
	case depth == NoColor || int(s) >= len(theme):
		return ""
	case depth == Colors16:
		return theme[s].basic
	default:
		return theme[s].rich
	}
}
