package race

import (
	"strings"

	"github.com/quadmud/quadmud/internal/textfile"
)

// mapRow is a line of a map file, before it is known to be a place or a route.
type mapRow struct {
	line textfile.Line
	// body is the line without its indent.
	body   string
	indent int32
	// timed is set if body ends in a separator and a number.
	timed bool
	// exact is set if body was quoted, so that all of it may be a name.
	exact bool
	// celled is set if the indent is a spreadsheet's empty cell.
	celled bool
	route  bool
}

const tabWidth = 8

// tabMarks are how handouts spell the indent.
var tabMarks = []string{"[tab]", "<tab>", "(tab)", "{tab}", `\t`, "->", "-->", "=>"}

func parseMapRow(line textfile.Line, report *textfile.Report) mapRow {
	row := mapRow{line: line, body: line.Text}
	row.cutIndent(report)
	if inner, rest, ok := textfile.CutQuoted(row.body); ok {
		switch {
		case rest == ":": // an export's form, for a name that would read as something else
			row.body, row.exact = inner, true
			return row
		case rest == "": // one cell, which may hold a whole route with its indent
			row.body, row.exact = strings.TrimRight(inner, " \t"), true
			row.cutIndent(report)
		case strings.TrimLeft(inner, " \t") != inner && row.indent == 0:
			row.indent = tabWidth
		}
	} else if before, _, found := strings.Cut(row.body, " # "); found {
		row.body = strings.TrimRight(before, " \t")
	}
	// Without a space after it, a # may be part of a name, but never of a time.
	if before, found := textfile.CutRemark(row.body); found && isTimed(before) && !isTimed(row.body) {
		row.body = before
	}
	row.timed = isTimed(row.body)
	return row
}

func isTimed(body string) bool {
	_, time := cutTime(body)
	return textfile.IsNumber(time)
}

func (row *mapRow) cutIndent(report *textfile.Report) {
	for row.body != "" {
		rest, width := row.body[1:], int32(tabWidth)
		switch c := row.body[0]; {
		case c == ' ':
			width = 1
		case c == '\t':
		case c == ',', c == ';':
			row.celled = true
		case c >= 'A' && c <= 'Z', c >= 'a' && c <= 'z':
			return
		case strings.HasPrefix(row.body, `""`) && len(rest) > 1 && strings.ContainsAny(rest[1:2], ",;\t"):
			rest, width = rest[1:], 0
		default:
			var found bool
			if rest, found = cutTabMark(row.body); !found {
				return
			}
			report.WarnOnce(row.line, "the mark at the start of this line, and of others like it, was read as an indent", "")
		}
		row.body, row.indent = rest, row.indent+width
	}
}

func cutTabMark(s string) (rest string, found bool) {
	for _, mark := range tabMarks {
		if len(s) >= len(mark) && strings.EqualFold(s[:len(mark)], mark) {
			return s[len(mark):], true
		}
	}
	return textfile.CutBullet(s)
}

// cutTime splits a route into its destination and what stands for its time,
// which is empty if there is no separator. A name may hold commas, and so may
// a number: the longest number wins.
func cutTime(body string) (name, time string) {
	if inner, rest, ok := textfile.CutQuoted(body); ok {
		if after := strings.TrimLeft(rest, " \t,;"); after != strings.TrimLeft(rest, " ") {
			return inner, bareTime(after)
		}
	}
	at := lastSeparator(body)
	if at < 0 {
		return body, ""
	}
	for before, tries := at, 0; body[before] == ',' && tries < 3; tries++ {
		if before = lastSeparator(body[:before]); before < 0 {
			break
		}
		if textfile.IsNumber(bareTime(body[before+1:])) {
			at = before
		}
	}
	return strings.TrimRight(body[:at], " \t,;"), bareTime(body[at+1:])
}

func lastSeparator(s string) int {
	for i := len(s) - 1; i >= 0; i-- {
		if c := s[i]; c == ',' || c == ';' || c == '\t' {
			return i
		}
	}
	return -1
}

// bareTime removes the quotes and the unit from around a number of seconds.
func bareTime(s string) string {
	s, _ = textfile.Unquote(strings.TrimSpace(s))
	return textfile.TrimUnit(strings.TrimSpace(s), "seconds", "second", "secs", "sec", "s")
}

// readAmount reads a number from 0 to 1,000,000, or reports why s is none.
func readAmount(at textfile.Line, what, s string, report *textfile.Report) (int, bool) {
	const cure = "Write a whole number from 0 to 1,000,000, in digits alone."
	n, err := textfile.Whole(s)
	switch {
	case s == "":
		report.Error(at, "the "+what+" is missing", cure)
	case err != nil:
		report.Error(at, "the "+what+", "+textfile.Show(s)+", "+err.Error(), cure)
	case n < 0:
		report.Error(at, "the "+what+", "+s+", is negative", cure)
	case n > maxTime:
		report.Error(at, "the "+what+", "+s+", is over the limit of 1,000,000", cure)
	default:
		if strings.Contains(s, ",") {
			report.WarnOnce(at, "the comma in this number, and in others like it, was read as part of the number", "")
		}
		return n, true
	}
	return 0, false
}

// scanMapRows returns the rows of a map, and the events below its --- line.
// It fails if there are more rows than the limits allow.
func scanMapRows(file *textfile.File, report *textfile.Report) (rows []mapRow, events *textfile.File, ok bool) {
	const spare = 100 // for titles; the exact limits are checked later
	rows = make([]mapRow, 0, min(file.LineCount(), maxPlaces+maxRoutes+spare))
	timed, underway := 0, false
	for line := range file.Rows(report) {
		if bare, _ := textfile.Unquote(strings.TrimSpace(line.Text)); textfile.IsRule(bare) {
			// Above the first route, dashes only underline a title.
			if underway && strings.Trim(bare, "-–— ") == "" {
				return rows, file.After(line), true
			}
			continue
		}
		row := parseMapRow(line, report)
		if row.timed {
			timed++
			underway = len(rows) > 0
		}
		switch {
		case len(rows)-timed >= maxPlaces+spare:
			refuseTooMany(line, "places", maxPlaces, report)
			return nil, nil, false
		case len(rows) == maxPlaces+maxRoutes+spare:
			refuseTooMany(line, "routes", maxRoutes, report)
			return nil, nil, false
		case row.body != "":
			rows = append(rows, row)
		}
	}
	return rows, nil, true
}

func refuseTooMany(at textfile.Line, what string, limit int, report *textfile.Report) {
	report.Limit(at, "the map is over the limit of "+textfile.Thousands(limit)+" "+what, "Make it smaller.")
}
