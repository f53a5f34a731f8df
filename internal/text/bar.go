package text

import "strings"

// widestBar is the most columns that a bar takes.
const widestBar = 120

// Bars are cut from these, so drawing one allocates nothing.
var (
	barFull, barEmpty           = strings.Repeat("█", widestBar), strings.Repeat("░", widestBar)
	barFullASCII, barEmptyASCII = strings.Repeat("#", widestBar), strings.Repeat("-", widestBar)
)

// Bar draws part of whole in width columns, as its full and its empty end. The
// bar is all full or all empty only when that is exact.
func (s Screen) Bar(part, whole, width int) (full, empty string) {
	whole, width = max(whole, 1), min(max(width, 1), widestBar)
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
