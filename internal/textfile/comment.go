package textfile

import (
	"regexp"
	"strings"
)

// habits are what a file's lines have in common that could pass for a comment.
type habits struct {
	// hashNumbers is set if several lines begin like "#1".
	hashNumbers bool
	// quotedCells is set if most lines are like """word""", as a spreadsheet saves "word".
	quotedCells bool
}

func findHabits(s string) habits {
	if !strings.Contains(s, "#") && !strings.Contains(s, `"""`) {
		return habits{}
	}
	lines, numbered, quoted := 0, 0, 0
	for line := range strings.Lines(s) {
		if line = strings.TrimLeft(trimEnd(strings.TrimSuffix(line, "\n")), " \t"); line == "" {
			continue
		}
		lines++
		if isHashNumber(strings.TrimLeft(line, `,;" `)) {
			numbered++
		} else if isShortBlock(line) {
			quoted++
		}
	}
	return habits{hashNumbers: numbered > 1, quotedCells: 2*quoted > lines}
}

func isHashNumber(s string) bool { return len(s) > 1 && s[0] == '#' && isDigit(s[1]) }

// cellError is what a spreadsheet saves for a formula that failed.
var cellError = regexp.MustCompile(`^"?#(N/A|[A-Z/0]+[!?])"?([,;\t]|$)`)

func isCellError(s string) bool {
	return strings.HasPrefix(strings.TrimPrefix(s, `"`), "#") && cellError.MatchString(s)
}

// isShortBlock knows a block that ends on the line that it begins on.
func isShortBlock(s string) bool {
	note, opened := blockOpening(s)
	if !opened {
		return false
	}
	note, closed := strings.CutSuffix(note, s[:3])
	return closed && !strings.Contains(note, s[:2])
}

// isComment reports whether a trimmed line is a remark, even one that a
// spreadsheet has quoted. atTop is set if only remarks stand above it.
func (h habits) isComment(s string, atTop bool) bool {
	if isShortBlock(s) {
		return !h.quotedCells && (atTop || strings.Contains(s, " "))
	}
	if inner, rest, ok := CutQuoted(s); ok {
		// No spreadsheet puts a space after a comma, and every export does.
		return len(inner) > 1 && isRemark(inner) && (rest == "" || isSeparator(rest[0]) && !strings.HasPrefix(rest, ", ")) ||
			rest == "" && isSeparatorHint(inner)
	}
	return isRemark(s) || strings.HasPrefix(s, "// ") || isSeparatorHint(s) || isCodeFence(s)
}

// isRemark reports whether s begins with a # that is neither a list number nor
// the heading of a table's column of row numbers, which a reader needs.
func isRemark(s string) bool {
	return s == "#" || len(s) > 1 && s[0] == '#' && !isDigit(s[1]) && s[1] != ',' && s[1] != ';'
}

// CutRemark removes a # comment from the end of a line. "C#" and "Dorm #2" have none.
func CutRemark(s string) (before string, found bool) {
	for at := 0; ; at++ {
		next := strings.IndexByte(s[at:], '#')
		if next < 0 {
			return s, false
		}
		if at += next; (at == 0 || isPadding(s[at-1])) && isRemark(s[at:]) {
			return trimEnd(s[:at]), true
		}
	}
}

// isCodeFence knows the ``` or ```csv around text that was copied from a chat.
func isCodeFence(s string) bool {
	language, fenced := strings.CutPrefix(s, "```")
	return fenced && !strings.ContainsAny(language, "` ")
}

// isSeparatorHint knows the "sep=;" that some programs write for Excel.
func isSeparatorHint(s string) bool {
	return strings.HasPrefix(s, "sep=") && strings.Trim(s[len("sep="):], ",;|\t") == ""
}

func blockOpening(s string) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(s, `"""`); ok {
		return rest, true
	}
	return strings.CutPrefix(s, "'''")
}

// blockFence returns what will close the block that a line opens, or "". It
// tells the start of a block from a cell whose text begins with a quote.
func blockFence(s string) string {
	const fenceInACell = `""""""""`
	if s == fenceInACell {
		return s
	}
	// A row of cells pairs all its quotes; a block's first line leaves three open.
	if rest, ok := blockOpening(s); ok && !strings.Contains(rest, s[:2]) && (s[0] != '"' || strings.Count(rest, `"`)%2 == 0) {
		return s[:3]
	}
	return ""
}

// blockLength measures s through the line that closes a block, or returns -1.
func blockLength(s, fence string) int {
	at := strings.Index(s, fence)
	if at < 0 {
		return -1
	}
	return throughLine(s, at)
}

// throughLine measures s through the end of the line that holds an offset.
func throughLine(s string, at int) int {
	if end := strings.IndexByte(s[at:], '\n'); end >= 0 {
		return at + end + 1
	}
	return len(s)
}
