package hiscores

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/quadmud/quadmud/internal/textfile"
)

// style is what parts a name from its score.
type style uint8

const (
	unreadable style = iota
	colon
	cells
	spaces
	styles // how many there are
)

// row is a line, split without regard to the lines around it.
type row struct {
	line        textfile.Line
	style       style
	name, score string
	// rank is a number before the name, which must prove to count the rows.
	rank string
	// exact is set if the name was quoted, and is to be taken as it stands.
	exact      bool
	scoreFirst bool
	// doubtful is set if the name ends in a number that may be part of the score.
	doubtful bool
	// dated is set if a date was left out.
	dated bool
	// fault says why the style is unreadable.
	fault string
}

const (
	noScore    = "this line has no score"
	noName     = "this line has no name"
	twoNumbers = "this line has more than one number, so nobody can tell which is the score"
	twoNames   = "this line has more than one text, so nobody can tell which is the name"
	clockTime  = "this looks like a time, and a score is one whole number"
)

func bareScore(s string) string {
	s, _ = textfile.Unquote(strings.TrimSpace(s))
	return textfile.TrimUnit(s, "points", "point", "pts", "pt", "balloons")
}

func isScore(s string) bool { return textfile.IsNumber(bareScore(s)) }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

var date = regexp.MustCompile(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T]\d\d?:[\d:.]+ ?(Z|[AP]M|[+-][\d:]+)?)?$`)

func isDate(s string) bool { return len(s) >= len("1/2/03") && isDigit(s[0]) && date.MatchString(s) }

// splitRow finds the name and the score in s.
func splitRow(s string) row {
	if name, rest, quoted := textfile.CutQuoted(s); quoted {
		if score := strings.TrimLeft(rest, ":= \t,;|"); isExact(s) || score != rest && isScore(score) && !strings.Contains(rest, ",") {
			return row{style: styleOf(rest), name: name, score: score, exact: true}
		}
	}
	if at := strings.LastIndexByte(s, ':'); at >= 0 {
		if r, ok := splitAtColon(s[:at], s[at+1:]); ok {
			return r
		}
	}
	// The comma of "Jane 1,250" parts no cells.
	if separator := textfile.Separator(s); strings.Contains(s, separator) && (separator != "," || !endsInThousands.MatchString(s)) {
		return splitCells(textfile.Fields(s, separator))
	}
	return splitAtSpaces(s)
}

var endsInThousands = regexp.MustCompile(`^[^,]*(  |[=.-] )\d{1,3}(,\d{3})+$`)

// isExact reports whether s has the form "name":score, about which nothing is guessed.
func isExact(s string) bool {
	_, rest, quoted := textfile.CutQuoted(s)
	return quoted && strings.HasPrefix(rest, ":") && isScore(rest[1:])
}

func styleOf(separator string) style {
	switch {
	case strings.Contains(separator, ":"):
		return colon
	case strings.ContainsAny(separator, "\t,;|"):
		return cells
	}
	return spaces
}

func splitAtColon(left, right string) (row, bool) {
	name, score := strings.TrimSpace(left), strings.TrimLeft(right, " \t,;")
	if !isScore(score) {
		if isScore(name) && strings.ContainsFunc(score, unicode.IsLetter) && !isDigit(score[0]) {
			return row{style: colon, name: score, score: name, scoreFirst: true}, true
		}
		return row{}, false
	}
	stem := strings.TrimRight(left, "0123456789")
	clock := stem != left && len(right) >= 2 && isDigit(right[0]) && isDigit(right[1]) && (len(right) == 2 || !isDigit(right[2]))
	clock = clock && (stem == "" || strings.ContainsAny(stem[len(stem)-1:], " \t,;|:"))
	inner := textfile.Fields(name, ":,;|\t")
	switch {
	case slices.ContainsFunc(textfile.Fields(left+":"+right, ",;|\t"), isDate):
		return row{}, false
	case clock && (right[0] == '0' || left[len(stem)] == '0' && stem != "" || len(inner) > 1):
		return row{fault: clockTime}, true
	case slices.ContainsFunc(inner[1:], func(s string) bool { return s != "" && isDigit(s[0]) }):
		return row{fault: twoNumbers}, true
	case len(inner) > 1 && isScoreHeading(inner[len(inner)-1]):
		return row{fault: twoNames}, true
	}
	r := row{style: colon, name: strings.TrimRight(name, " \t,;:"), score: score, doubtful: clock && right[0] < '6'}
	if len(inner) == 2 && textfile.IsNumber(inner[0]) {
		r.rank, r.name = inner[0], inner[1]
	}
	return r, true
}

func splitCells(all []string) row {
	r := row{style: cells}
	var numbers, texts []string
	for _, cell := range all {
		switch {
		case cell == "":
		case isDate(cell):
			r.dated = true
		case isScore(cell):
			r.scoreFirst = len(texts) == 0
			numbers = append(numbers, cell)
		default:
			texts = append(texts, cell)
			if len(texts) == 1 && len(numbers) == 1 {
				r.rank = numbers[0]
			}
		}
	}
	switch {
	case len(numbers) == 0:
		return row{fault: whyNoScore(strings.Join(all, " "))}
	case len(texts) == 0:
		return row{fault: noName}
	case len(numbers) > 2 || len(numbers) == 2 && r.rank == "":
		return row{fault: twoNumbers}
	case len(texts) > 1:
		return row{fault: twoNames}
	case len(numbers) == 1:
		r.rank = ""
	}
	r.name, r.score = texts[0], numbers[len(numbers)-1]
	return r
}

func whyNoScore(s string) string {
	if at := strings.IndexByte(s, ':'); at > 0 && at+1 < len(s) && isDigit(s[at-1]) && isDigit(s[at+1]) {
		return clockTime
	}
	return noScore
}

func splitAtSpaces(s string) row {
	s = strings.TrimSuffix(s, ".")
	if inner, ok := strings.CutSuffix(s, ")"); ok {
		if at := strings.LastIndexByte(inner, '('); at >= 0 && isScore(inner[at+1:]) {
			s = inner[:at] + "  " + inner[at+1:]
		}
	}
	if strings.ContainsAny(s, "=…") || strings.Contains(s, "..") {
		s = leader.ReplaceAllString(s, "  ")
	}
	s = bareScore(s)
	last, first := strings.LastIndexByte(s, ' '), strings.IndexByte(s, ' ')
	switch {
	case last < 0 && textfile.IsNumber(s):
		return row{fault: noName}
	case last < 0:
		return row{fault: whyNoScore(s)}
	case textfile.IsNumber(s[last+1:]):
		r := row{style: spaces, name: trimDashes(s[:last]), score: s[last+1:]}
		if rank, name, ok := strings.Cut(r.name, " "); ok && textfile.IsNumber(rank) {
			r.rank, r.name = rank, trimDashes(name)
		}
		words := strings.Fields(r.name)
		switch {
		case !strings.ContainsFunc(r.name, unicode.IsLetter) && (len(words) == 0 || textfile.IsNumber(words[0])):
			return row{fault: noName}
		case slices.ContainsFunc(words[:len(words)-1], textfile.IsNumber):
			return row{fault: twoNumbers}
		case textfile.IsNumber(words[len(words)-1]):
			if strings.HasSuffix(strings.TrimSuffix(r.name, words[len(words)-1]), "  ") {
				return row{fault: twoNumbers}
			}
			r.doubtful = len(trimDashes(s[:last])) == last
		}
		return r
	case textfile.IsNumber(s[:first]) && !strings.HasSuffix(s[:first], ".") && whyNoScore(s) == noScore:
		return row{style: spaces, name: trimDashes(s[first:]), score: s[:first], scoreFirst: true}
	}
	return row{fault: whyNoScore(s)}
}

// leader is drawn between a name and its score: Jane ..... 25.
var leader = regexp.MustCompile(`=>?|\.{2,}|…+`)

// trimDashes removes the dash of "Jane - 25" or "25 - Jane".
func trimDashes(s string) string {
	words := strings.TrimSpace(s)
	for _, dash := range []string{"-", "–", "—", "->", "→"} {
		words = strings.TrimPrefix(strings.TrimSuffix(words, " "+dash), dash+" ")
	}
	return strings.TrimSpace(words)
}
