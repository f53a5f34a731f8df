package hiscores

import (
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
	// headed is set if a header row has named the columns.
	headed bool
}

// scan returns the lines that hold something, one for each score. It fails if
// there are too many.
func (r *reader) scan(file *textfile.File) (lines []textfile.Line, ok bool) {
	for line := range file.Rows(r.report) {
		s, _ := textfile.Unquote(strings.Trim(line.Text, " "))
		if textfile.IsRule(s) {
			continue
		}
		if strings.HasPrefix(s, "|") {
			s = strings.Trim(s, "| ") // a row of a Markdown table
		}
		if before, found := textfile.CutRemark(s); found && (strings.Contains(s, " # ") || !isScore(s[strings.LastIndexAny(s, ":,;\t ")+1:])) && len(before) <= textfile.MaxText && !isExact(s) && splitRow(before).style != unreadable {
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
	if strings.Count(s, ":") < 2 || isExact(s) {
		return []string{s}
	}
	var parts []string
	for cell := range textfile.Cells(s, ",;\t") {
		if name, score, _ := strings.Cut(cell, ":"); !isScore(score) || textfile.IsNumber(name) {
			return []string{s}
		}
		if parts = append(parts, cell); len(parts) > maxScores+maxTitles {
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
		if len(line.Text) > textfile.MaxText {
			break
		}
		row := splitRow(line.Text)
		if t := readHeader(line.Text); t != nil && !row.exact {
			for _, title := range lines[:i] {
				r.report.Warn(title, "skipped as a title", "Begin it with # to say so.")
			}
			r.report.Warn(line, "skipped as a header row", "")
			split, lines, r.headed = t.splitRow, lines[i+1:], true
			break
		}
		if row.exact || row.style != unreadable && !textfile.Mentions(line.Text, titleWords) && (i > 0 || row.style != spaces) {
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
		switch first := rows[0]; {
		case r.headed && (first.style != unreadable || !isScoreHeading(first.line.Text)):
			return rows // below a header row, only a row of units is no score
		case len(rows) == 1 && (first.style != unreadable || len(strings.Fields(first.line.Text)) > 3):
			return rows
		case first.style == unreadable && textfile.Mentions(first.line.Text, nameWords) && textfile.Mentions(first.line.Text, timeWords) && !isScoreHeading(first.line.Text):
			r.report.Error(first.line, "this header row names times, and a best time is the lowest, not the highest", `If they are scores, call the column "score".`)
		case isTitle(first, usual, apart):
			r.report.Warn(first.line, "skipped as a title or header row", "Begin it with # to say so.")
		case usual == cells && first.fault == noScore && !strings.ContainsAny(first.line.Text, "0123456789") && len(textfile.Fields(first.line.Text, ",;\t")) > 1:
			r.report.Warn(first.line, "skipped as a header row, as it has no number", "If it is a score, write the score in digits.")
		default:
			return rows
		}
		rows = rows[1:]
	}
	return rows
}

func (r *reader) add(row row, usual style) {
	if row.style == unreadable {
		cure := shape
		switch row.fault {
		case clockTime:
			cure += ` If a name ends in a number, quote it: "player 2":40.`
		case twoNumbers, twoNames:
			cure += ` Or add a header row that calls two columns "name" and "score".`
		}
		r.report.Error(row.line, row.fault, cure)
		return
	}
	if row.style == spaces && usual != spaces {
		if textfile.Mentions(row.name, titleWords) {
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
	if first, rest, _ := strings.Cut(name, " "); !row.exact && isDate(first) {
		r.report.WarnOnce(row.line, "the dates were left out", "")
		name = rest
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
