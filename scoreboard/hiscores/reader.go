package hiscores

import (
	"slices"
	"strconv"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/scoreboard"
)

// maxTitles is how many lines may stand above the scores.
const maxTitles = 10

// reader turns the lines of a file into scores.
type reader struct {
	report *textfile.Report
	scores []scoreboard.HighScore
}

// scan returns the lines that hold something, one for each score. It fails if
// there are too many.
func (r *reader) scan(file *textfile.File) (lines []textfile.Line, ok bool) {
	for line := range file.Rows(r.report) {
		s, _ := textfile.Unquote(strings.TrimSpace(line.Text))
		if textfile.IsRule(s) {
			continue
		}
		if strings.HasPrefix(s, "|") {
			s = strings.Trim(s, "| ") // a row of a Markdown table
		}
		if before, _, found := strings.Cut(s, " # "); found && splitRow(before).style != unreadable {
			s = before
		}
		for _, line.Text = range several(s) {
			if lines = append(lines, line); len(lines) > maxScores+maxTitles {
				r.refuseTooMany(line)
				return nil, false
			}
		}
	}
	return lines, true
}

// several splits a line such as "Tom:5, Jane:25".
func several(s string) []string {
	if strings.Count(s, ":") < 2 {
		return []string{s}
	}
	var parts []string
	for cell := range textfile.Cells(s, ",;\t") {
		if name, score, _ := strings.Cut(cell.Text, ":"); !isScore(score) || textfile.IsNumber(name) {
			return []string{s}
		}
		if parts = append(parts, cell.Text); len(parts) > maxScores+maxTitles {
			break
		}
	}
	return parts
}

func (r *reader) refuseTooMany(at textfile.Line) {
	r.report.Limit(at, "the file is over the limit of 100,000 scores", "Split it, and import each part.")
}

func (r *reader) read(lines []textfile.Line) {
	rows := r.skipTitles(r.split(lines))
	if len(rows) == 0 {
		r.report.Warn(textfile.Line{}, "there are no scores", "")
		return
	}
	rows = r.skipTotal(rows)
	if len(rows) > maxScores {
		r.refuseTooMany(rows[maxScores].line)
		return
	}
	r.settleRanks(rows)
	r.settleDoubts(rows)
	usual := usualStyle(rows)
	for _, row := range rows {
		r.add(row, usual)
	}
}

// split splits the lines below any header row, without their list marks.
func (r *reader) split(lines []textfile.Line) []row {
	split := splitRow
	for i, line := range lines[:min(len(lines), maxTitles)] {
		if t := readHeader(line.Text); t != nil {
			for _, title := range lines[:i] {
				r.report.Warn(title, "skipped as a title", "Begin it with # to say so.")
			}
			r.report.Warn(line, "skipped as a header row", "")
			split, lines = t.splitRow, lines[i+1:]
			break
		}
		if row := splitRow(line.Text); row.style != unreadable && !mentions(line.Text, titleWords) {
			break
		}
	}
	marked := 0
	for _, line := range lines {
		if _, found := cutMarker(line.Text); found {
			marked++
		}
	}
	rows := make([]row, len(lines))
	for i, line := range lines {
		s := line.Text
		if 2*marked >= len(lines) {
			s, _ = cutMarker(s)
		}
		if len(s) > textfile.MaxText {
			rows[i] = row{fault: "this line is over the limit of 2,000 characters, and a name may have 80"}
		} else {
			rows[i] = split(s)
		}
		rows[i].line = line
	}
	return rows
}

// cutMarker removes a bullet or list number. "25 - Jane" has neither.
func cutMarker(s string) (rest string, found bool) {
	s, bullet := textfile.CutBullet(s)
	if rest, found = textfile.CutListNumber(s); found && (strings.ContainsAny(rest, "0123456789") || !strings.Contains(s, " - ")) {
		return rest, true
	}
	return s, bullet
}

func usualStyle(rows []row) style {
	var counts [styles]int
	for _, row := range rows {
		counts[row.style]++
	}
	usual := unreadable
	for s := colon; s < styles; s++ {
		if counts[s] > 0 && (usual == unreadable || counts[s] > counts[usual]) {
			usual = s
		}
	}
	return usual
}

func (r *reader) skipTitles(rows []row) []row {
	usual := usualStyle(rows)
	for skipped := 0; skipped < maxTitles && len(rows) > 0; skipped++ {
		apart := len(rows) > 1 && rows[1].line.Number > rows[0].line.Number+1 &&
			(len(rows) == 2 || rows[2].line.Number-rows[1].line.Number < rows[1].line.Number-rows[0].line.Number)
		if len(rows) == 1 && rows[0].style != unreadable || !isTitle(rows[0], usual, apart) {
			break
		}
		r.report.Warn(rows[0].line, "skipped as a title or header row", "Begin it with # to say so.")
		rows = rows[1:]
	}
	return rows
}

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
			if n := strings.TrimSuffix(number(row), "."); n != strconv.Itoa(i+1) && (i == 0 || number(row) != number(rows[i-1]) || row.score != rows[i-1].score) {
				return false
			}
		}
		return true
	}
	if len(rows) > 2 && counts(func(row row) string { return row.score }) && !slices.ContainsFunc(rows, func(row row) bool { return !row.scoreFirst }) &&
		rows[0].score != rows[1].score {
		r.report.Error(rows[0].line, "these numbers count the rows, so they look like ranks and not scores", shape)
	}
	if counts(func(row row) string { return row.rank }) {
		r.report.Warn(rows[0].line, "the numbers before the names were read as ranks, and left out", "")
		return
	}
	for i := range rows {
		if rows[i].rank != "" {
			rows[i].style, rows[i].fault = unreadable, twoNumbers
		}
	}
}

// settleDoubts tells "player 2:40" from "Tom 2:40", and "player 2 40" from
// "Tom 2 40": a number is unlikely to end everybody's name, unless it is what
// tells them apart.
func (r *reader) settleDoubts(rows []row) {
	stem := func(row row) string { return text.Fold(strings.TrimRight(row.name, "0123456789")) }
	doubtful, alike := 0, true
	for _, row := range rows {
		if row.doubtful {
			doubtful, alike = doubtful+1, alike && stem(row) == stem(rows[0])
		}
	}
	timed := slices.ContainsFunc(rows, func(row row) bool { return row.fault == clockTime })
	for i, row := range rows {
		switch {
		case !row.doubtful:
		case row.style == colon && (timed || doubtful == len(rows) && !alike):
			rows[i].style, rows[i].fault = unreadable, clockTime
		case row.style == spaces && 2*doubtful > len(rows):
			rows[i].style, rows[i].fault = unreadable, twoNumbers
		case row.style == spaces:
			r.report.WarnOnce(row.line, "of two numbers, the first was read as part of the name", "Write Name:score to be sure.")
		}
	}
}

func (r *reader) add(row row, usual style) {
	if row.style == unreadable {
		cure := shape
		if row.fault == clockTime || row.fault == twoNumbers || row.fault == twoNames {
			cure += ` Quote a name that holds a number, as in "player 2":40, or add a header row that names the columns "name" and "score".`
		}
		r.report.Error(row.line, row.fault, cure)
		return
	}
	if row.style == spaces && usual != spaces {
		if mentions(row.name, titleWords) {
			r.report.Error(row.line, "this line could be a heading or a score", "Begin a heading with #. Write a score as in Jane:25.")
			return
		}
		r.report.Warn(row.line, "read as a name and a score, though it is unlike the other lines", "If it is a remark, begin it with #.")
	}
	if row.dated {
		r.report.WarnOnce(row.line, "the dates were left out", "")
	}
	name := row.name
	if inner, opened := strings.CutPrefix(name, "'"); opened && !row.exact && strings.HasSuffix(inner, "'") {
		name = inner[:len(inner)-1]
	} else if !row.exact {
		name, _ = textfile.Unquote(name)
	}
	name = text.Tidy(name)
	written := bareScore(row.score)
	score, err := textfile.Whole(written)
	switch cause := "the score, " + written + ", "; {
	case name == "":
		r.report.Error(row.line, noName, shape)
	case !r.report.Fits(row.line, "name", name, textfile.MaxName):
	case err != nil:
		r.report.Error(row.line, cause+err.Error(), "Write it as a whole number, in digits alone.")
	case score < 0:
		r.report.Error(row.line, cause+"is negative", "Write a score of 0 or more.")
	case score > maxScore:
		r.report.Error(row.line, cause+"is over the limit of 1,000,000,000", "Write a smaller one.")
	default:
		r.scores = append(r.scores, scoreboard.HighScore{Name: name, Score: score})
	}
}
