package jumble

import (
	"regexp"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/textfile"
)

// numberedPart is a heading such as "Level 2", or a page's footer.
var numberedPart = regexp.MustCompile(`(?i)^(week|unit|lesson|chapter|level|list|set|part|group|round|page) \d+( of \d+)?$`)

// findHeadings returns the numbers of the lines that name a part of the list
// without a colon or brackets to say so.
func findHeadings(lines sample, file *textfile.File) map[int]bool {
	headings := blockHeadings(lines)
	if len(lines) > 0 {
		for _, number := range underlinedLines(file, lines[len(lines)-1].Number) {
			headings[number] = true
		}
	}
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

// endsInColon knows "Easy:", also in bold or with the wide colon of Chinese and Japanese.
func endsInColon(s string) bool {
	for s != "" && strings.IndexByte(`*_"`, s[len(s)-1]) >= 0 {
		s = s[:len(s)-1]
	}
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

func isBracketedHeading(s string) bool {
	return s[0] == '[' && strings.IndexByte(s, ']') == len(s)-1 && !strings.ContainsAny(s[1:2], `"'`) && strings.Count(s, ",") < 2
}

// isBanner knows == a heading ==, and the comments of programming languages.
func isBanner(s string) bool {
	if len(s) < 3 || strings.IndexByte("=-~*/", s[0]) < 0 {
		return false
	}
	return s[0] == s[1] && s[0] != '*' && s[0] != '/' || s[0] == '=' && s[len(s)-1] == '=' || strings.HasPrefix(s, "*** ") || strings.HasPrefix(s, "/*")
}

const (
	openers  = "[({<【［"
	closers  = "])}>】］"
	brackets = openers + closers
)

// isEnclosed knows a line in brackets that may be a heading or a list, such as
// [red, green, blue] or (Easy). A program's list of quoted words is no heading.
func isEnclosed(s string) bool {
	if s == "" || isLetterOrDigit(s[0]) || isLetterOrDigit(s[len(s)-1]) {
		return false
	}
	inner := strings.TrimLeft(s, openers)
	bare := strings.TrimRight(inner, closers)
	return len(inner) < len(s) && len(bare) < len(inner) && !strings.ContainsAny(bare, brackets) &&
		(!strings.Contains(bare, ",") || !strings.ContainsAny(strings.TrimSpace(bare)[:1], `"'`))
}

// areEnclosedLists reports whether there are lines in brackets, and none heads a line without.
func areEnclosedLists(lines sample) bool {
	enclosed := func(line textfile.Line) bool { return isEnclosed(line.Text) }
	first := slices.IndexFunc(lines, enclosed)
	return first >= 0 && !slices.ContainsFunc(lines[first:], func(line textfile.Line) bool { return !enclosed(line) })
}

func isBold(s string) bool { return strings.HasPrefix(s, "**") && strings.HasSuffix(s, "**") }

// underlinedLines returns the numbers of the lines, down to last, that have a gap
// above them and a rule below.
func underlinedLines(file *textfile.File, last int) (numbers []int) {
	var above, twoAbove int
	for line := range file.Lines(new(textfile.Report)) {
		if line.Number > last {
			break
		}
		if twoAbove > 0 && above > twoAbove+1 && line.Number == above+1 && textfile.IsRule(line.Text) {
			numbers = append(numbers, above)
		}
		above, twoAbove = line.Number, above
	}
	return numbers
}
