package hiscores

import (
	"strings"

	"github.com/quadmud/quadmud/internal/textfile"
)

// The words by which header rows and titles are known.
var (
	scoreWords = strings.Fields("score scores highscore hiscore points pts result total best mark marks punkte puntos punti punten note")
	nameWords  = strings.Fields("name names player username user student pupil who nickname surname firstname lastname nom nombre nome naam spieler joueur jugador")
	timeWords  = strings.Fields("time times seconds secs minutes duration")
	// numberedNames are followed by a number in a name, as in "player 2".
	numberedNames = strings.Fields("player team group table user guest student pupil class room house row seat pc level year")
	// sureTitleWords are those that nobody's name holds.
	sureTitleWords = strings.Fields("scores highscores hiscores leaderboard scoreboard results standings exported generated created updated")
	titleWords     = append(strings.Fields("score highscore fame top week round class lab unit lesson period report balloon balloons jumble race champions winners ranking rankings records best"), sureTitleWords...)
)

func isScoreHeading(s string) bool { return textfile.Mentions(s, scoreWords) }

// table says which cells of a row hold the name and the score.
type table struct {
	separator    string
	names        []int
	score, width int
}

// readHeader returns the table that a header row describes, if it leaves no doubt.
func readHeader(s string) *table {
	t := &table{separator: textfile.Separator(s), score: -1}
	headings := textfile.Fields(s, t.separator)
	t.width = len(headings)
	for i, heading := range headings {
		switch {
		case textfile.IsNumber(heading), strings.Contains(strings.TrimSuffix(heading, ":"), ":"), isScoreHeading(heading) && t.score >= 0:
			return nil
		case isScoreHeading(heading):
			t.score = i
		case !textfile.Mentions(heading, nameWords) || textfile.Mentions(heading, []string{"id", "number", "no", "game", "map"}):
		case len(t.names) == 0 || textfile.Mentions(heading, []string{"first", "last", "firstname", "lastname", "surname"}):
			t.names = append(t.names, i)
		}
	}
	if t.score < 0 || len(t.names) == 0 {
		return nil
	}
	return t
}

func (t *table) splitRow(s string) row {
	all := textfile.Fields(s, t.separator)
	switch {
	case len(all) == 1, len(all) > t.width && t.width == 2:
		return splitRow(s)
	case len(all) > t.width:
		return row{fault: "this row has more cells than the header row"}
	case len(all) <= t.score || !isScore(all[t.score]):
		return row{fault: whyNoScore(s)}
	}
	r := row{style: cells, score: all[t.score], exact: true}
	for _, at := range t.names {
		if at < len(all) {
			r.name += " " + all[at]
		}
	}
	return r
}

// isTitle judges a row above the first score, in a file whose rows are mostly
// of one style. A row that may be a mistyped score is no title.
func isTitle(r row, usual style, apart bool) bool {
	s := r.line.Text
	switch {
	case r.exact:
		return false
	case r.style == spaces:
		return usual != spaces && (apart || len(strings.Fields(s)) > 2) || textfile.Mentions(s, titleWords) && (usual != spaces || !strings.Contains(s, "  "))
	case r.style != unreadable:
		return r.style != usual && textfile.Mentions(s, titleWords) || textfile.Mentions(s, sureTitleWords) && (apart || strings.Contains(r.name, " "))
	case textfile.Mentions(s, titleWords) && r.fault != twoNames, textfile.Mentions(s, nameWords) && !strings.ContainsAny(s, "0123456789"):
		return true
	case usual == unreadable || r.fault != noScore:
		return false
	case strings.ContainsAny(s, ":,;\t"):
		return apart || usual != colon && strings.HasSuffix(s, ":")
	}
	return apart || strings.Contains(s, " ")
}
