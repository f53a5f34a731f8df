package textfile

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Quote returns s in double quotes, as in CSV.
func Quote(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }

// QuotedSize is the length of what [Quote] would return.
func QuotedSize(s string) int { return len(s) + strings.Count(s, `"`) + len(`""`) }

// CutQuoted takes a quoted text from the start of s: one quoted as in CSV, or
// in a word processor's curly quotes.
func CutQuoted(s string) (inner, rest string, ok bool) {
	if s == "" || s[0] != '"' {
		return cutCurly(s)
	}
	end := closingQuote(s[1:]) + 1
	if end == 0 {
		return "", s, false
	}
	return strings.ReplaceAll(s[1:end], `""`, `"`), s[end+1:], true
}

// closingQuote returns the offset of the first quote that is not doubled, or -1.
func closingQuote(s string) int {
	for at := 0; ; at += 2 {
		next := strings.IndexByte(s[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !strings.HasPrefix(s[at:], `""`) {
			return at
		}
	}
}

func cutCurly(s string) (inner, rest string, ok bool) {
	const curly = "“”„«»"
	opener, size := utf8.DecodeRuneInString(s)
	if opener < utf8.RuneSelf || !strings.ContainsRune(curly, opener) {
		return "", s, false
	}
	end := strings.IndexAny(s[size:], curly)
	if end < 0 {
		return "", s, false
	}
	_, closer := utf8.DecodeRuneInString(s[size+end:])
	return s[size : size+end], s[size+end+closer:], true
}

// Unquote returns what is inside s, if all of s is one quoted text.
func Unquote(s string) (string, bool) {
	if inner, rest, ok := CutQuoted(s); ok && rest == "" {
		return inner, true
	}
	return s, false
}

// Cells splits a row at any of the separators, and drops the quotes and spaces
// around each cell. Unlike encoding/csv it allows spaces around a quoted cell,
// and takes a quote that does not wrap the whole cell as text: `"Halt!" says the guard`.
func Cells(row, separators string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := true; more; {
			var cell string
			cell, row, more = cutCell(row, separators)
			if !yield(cell) {
				return
			}
		}
	}
}

func cutCell(row, separators string) (cell, rest string, more bool) {
	blanks := " \t"
	if strings.IndexByte(separators, '\t') >= 0 {
		blanks = " "
	}
	row = strings.TrimLeft(row, blanks)
	if inner, after, ok := CutQuoted(row); ok {
		cell = strings.TrimSpace(inner)
		if after != "" && strings.IndexByte(separators, after[0]) < 0 {
			after = strings.TrimLeft(after, blanks)
		}
		if after == "" {
			return cell, "", false
		}
		if strings.IndexByte(separators, after[0]) >= 0 {
			return cell, after[1:], true
		}
	}
	if end := strings.IndexAny(row, separators); end >= 0 {
		return strings.TrimSpace(row[:end]), row[end+1:], true
	}
	return strings.TrimSpace(row), "", false
}

// maxFields is more than any format has, and keeps a line of a million commas cheap.
const maxFields = 64

// Fields returns the text of a row's first cells, at most 64.
func Fields(row, separators string) []string {
	fields := make([]string, 0, 8)
	for cell := range Cells(row, separators) {
		if fields = append(fields, cell); len(fields) == maxFields {
			break
		}
	}
	return fields
}

// cellOverflow measures how much of the text below a line belongs to a quoted
// cell that the line leaves open, and to the rest of that row.
func cellOverflow(line, below string) int {
	if strings.Count(line, `"`)%2 == 0 || !leavesCellOpen(line) {
		return 0
	}
	window := below[:min(len(below), 4*MaxText)]
	for length := 0; ; {
		end := closingQuote(window[length:])
		if end < 0 {
			return 0
		}
		rest := strings.TrimLeft(window[length+end+1:], " ")
		if rest != "" && rest[0] != '\n' && !isSeparator(rest[0]) {
			return 0
		}
		closed := len(window) - len(rest)
		length = throughLine(below, closed)
		if length >= len(window) || strings.Count(below[closed:length], `"`)%2 == 0 {
			return length
		}
	}
}

// leavesCellOpen reports whether the last quote that opens a cell is not closed.
func leavesCellOpen(line string) bool {
	for {
		at := strings.IndexByte(line, '"')
		if at < 0 {
			return false
		}
		if before := strings.TrimRight(line[:at], " "); before != "" && !isSeparator(before[len(before)-1]) {
			line = line[at+1:]
			continue
		}
		var closed bool
		if _, line, closed = CutQuoted(line[at:]); !closed {
			return true
		}
	}
}

// Separator returns the likeliest separator of a table's row: a tab, semicolon or
// bar outside quotes, or else a comma.
func Separator(row string) string {
	for _, separator := range []string{"\t", ";", "|"} {
		if _, _, more := cutCell(row, separator); more {
			return separator
		}
	}
	return ","
}
