package textfile

import "strings"

// isComment reports whether a trimmed line is a remark, even one that a
// spreadsheet has quoted. "#1" is a list number, and no comment.
func isComment(s string) bool {
	if note, ok := blockOpening(s); ok {
		// Without a space, """word""" is more likely a quoted word in a CSV cell.
		note, closed := strings.CutSuffix(note, s[:3])
		return closed && strings.Contains(note, " ") && !strings.Contains(note, s[:2])
	}
	if inner, rest, ok := CutQuoted(s); ok {
		// No spreadsheet puts a space after a comma, and every export does.
		return strings.HasPrefix(inner, "# ") && (rest == "" || isSeparator(rest[0]) && !strings.HasPrefix(rest, ", ")) ||
			rest == "" && isSeparatorHint(inner)
	}
	if s[0] == '#' {
		// A table's header may name its column of row numbers "#"; skipping it
		// is left to the reader, which needs the other names.
		return len(s) == 1 || !isDigit(s[1]) && s[1] != ',' && s[1] != ';'
	}
	return strings.HasPrefix(s, "// ") || isSeparatorHint(s) || isCodeFence(s)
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
	if rest, ok := blockOpening(s); ok && !strings.Contains(rest, s[:1]) {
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
