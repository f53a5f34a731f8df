package jumble

import (
	"regexp"
	"strings"
)

// numberedPart is a heading such as "Level 2", or a page's footer.
var numberedPart = regexp.MustCompile(`(?i)^(week|unit|lesson|chapter|level|list|set|part|group|round|page) \d+( of \d+)?$`)

// findHeadings returns the numbers of the lines that name a part of the list
// without a colon or brackets to say so.
func findHeadings(lines sample) map[int]bool {
	headings := blockHeadings(lines)
	marked, parts := lines.most(isMarked), lines.most(numberedPart.MatchString)
	for i, line := range lines {
		if !parts && numberedPart.MatchString(line.Text) {
			headings[line.Number] = true
		}
		if !marked || i == 0 || i+1 == len(lines) || isMarked(line.Text) {
			continue
		}
		next := lines[i+1].Text
		restarts := strings.HasPrefix(next, "1.") || strings.HasPrefix(next, "1)")
		if isMarked(next) && (lines.gapAbove(i) || restarts || outranks(line.Text, next)) {
			headings[line.Number] = true
		}
	}
	return headings
}

// blockHeadings returns the first lines of the blocks between blank lines, if
// there are several and each stands out from the rest of its block.
func blockHeadings(lines sample) map[int]bool {
	headings := map[int]bool{}
	for i := 0; i+1 < len(lines); i++ {
		if i > 0 && !lines.gapAbove(i) || lines.gapAbove(i+1) {
			continue
		}
		s := lines[i].Text
		if !outranks(s, lines[i+1].Text) || strings.ContainsAny(s, separators+":|") {
			return map[int]bool{}
		}
		headings[lines[i].Number] = true
	}
	if len(headings) < 2 {
		clear(headings)
	}
	return headings
}

func (s sample) gapAbove(i int) bool { return s[i].Number > s[i-1].Number+1 }

// outranks reports whether a line has capitals that the next lacks.
func outranks(s, next string) bool {
	shouted := func(s string) bool { return s == strings.ToUpper(s) }
	return isCapital(s) && (!isCapital(next) || shouted(s) && !shouted(next))
}
