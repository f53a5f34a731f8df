package text

import "strings"

// WidestBar is the most columns that a bar takes.
const WidestBar = 120

// Bars are cut from these, so drawing one allocates nothing.
var (
	barFull, barEmpty           = strings.Repeat("█", WidestBar), strings.Repeat("░", WidestBar)
	barFullASCII, barEmptyASCII = strings.Repeat("#", WidestBar), strings.Repeat("-", WidestBar)
)

// Bar draws part of whole in width columns, as its full and its empty end. The
// bar is all full or all empty only when that is exact.
func (s Screen) Bar(part, whole, width int) (full, empty string) {
	whole, width = max(whole, 1), min(max(width, 1), WidestBar)
	part = min(max(part, 0), whole)
	filled := part * width / whole
	if part > 0 {
		filled = max(filled, 1)
	}
	if s.ASCII {
		return barFullASCII[:filled], barEmptyASCII[:width-filled]
	}
	return barFull[:filled*len("█")], barEmpty[:(width-filled)*len("░")]
}
