package hiscores

import (
	"slices"
	"strconv"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
)

// skipTotal leaves out a last row that sums the others.
func (r *reader) skipTotal(rows []row) []row {
	last, others := rows[len(rows)-1], rows[:len(rows)-1]
	if !slices.Contains([]string{"total", "sum", "grand total"}, text.Fold(last.name)) || len(others) == 0 {
		return rows
	}
	left, _ := textfile.Whole(bareScore(last.score))
	for _, row := range others {
		score, _ := textfile.Whole(bareScore(row.score))
		left -= score
	}
	if left != 0 || last.exact && last.style == colon {
		return rows
	}
	r.report.Warn(last.line, "skipped as the total of the other rows", "")
	return others
}

// settleRanks decides whether the numbers before the names count the rows, with
// or without ties. If they do, they are no scores.
func (r *reader) settleRanks(rows []row) {
	counts := func(number func(row) string) bool {
		for i, row := range rows {
			if n := textfile.TrimUnit(strings.TrimSuffix(number(row), "."), "st", "nd", "rd", "th"); n != strconv.Itoa(i+1) && (i == 0 || number(row) != number(rows[i-1]) || row.score != rows[i-1].score) {
				return false
			}
		}
		return true
	}
	if len(rows) > 2 && counts(func(row row) string { return row.score }) && !slices.ContainsFunc(rows, func(row row) bool { return !row.scoreFirst }) &&
		rows[0].score != rows[1].score {
		r.report.Error(rows[0].line, "these numbers count the rows, so they look like ranks and not scores", shape)
	}
	const ranked = "the numbers before the names were read as ranks, and left out"
	if counts(func(row row) string { return row.rank }) {
		r.report.Warn(rows[0].line, ranked, "")
		return
	}
	firstWord := func(row row) string {
		if word, _, more := strings.Cut(row.name, " "); more && !row.exact {
			return word
		}
		return ""
	}
	if len(rows) > 1 && counts(firstWord) {
		r.report.Warn(rows[0].line, ranked, "")
		for i := range rows {
			_, rows[i].name, _ = strings.Cut(rows[i].name, " ")
		}
	}
	scoresFirst := 0
	for _, row := range rows {
		if row.scoreFirst {
			scoresFirst++
		}
	}
	for i := range rows {
		switch row := &rows[i]; {
		case row.rank == "":
		case row.style == spaces && 2*scoresFirst >= len(rows): // as in "40 player 2"
			row.name, row.score = row.name+" "+row.score, row.rank
		default:
			row.style, row.fault = unreadable, twoNumbers
		}
	}
}

// settleDoubts tells "player 2:40" from "Tom 2:40", and "player 2 40" from
// "Tom 2 40": a number is unlikely to end everybody's name.
func (r *reader) settleDoubts(rows []row) {
	doubtful, numbered := 0, true
	for _, row := range rows {
		if row.doubtful {
			doubtful, numbered = doubtful+1, numbered && textfile.Mentions(row.name, numberedNames)
		}
	}
	timed := slices.ContainsFunc(rows, func(row row) bool { return row.fault == clockTime })
	for i, row := range rows {
		switch {
		case !row.doubtful:
		case row.style == colon && (timed || doubtful == len(rows) && doubtful > 1 && !numbered):
			rows[i].style, rows[i].fault = unreadable, clockTime
		case row.style == spaces && 2*doubtful > len(rows):
			rows[i].style, rows[i].fault = unreadable, twoNumbers
		case row.style == spaces, len(rows) == 1 && !numbered:
			r.report.WarnOnce(row.line, "of two numbers, the first was read as part of the name", `To be sure, quote the name: "player 2":40.`)
		}
	}
}
