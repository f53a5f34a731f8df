package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
)

// The fields of an event, in their usual order.
const (
	placeField = iota
	textField
	winField
	loseField
	charismaField
	stealthField
	penaltyField
	eventFields
)

const eventShape = "Write: place, event text, win text, lose text, charisma needed, stealth needed, seconds lost."

// eventReader gives the places of a map their events.
type eventReader struct {
	m      *Map
	report *textfile.Report
	// separator is the one that the last row used.
	separator string
	// columns holds each field's column, if a header row has named them, of
	// width in all.
	columns []int
	width   int
	lines   map[int]int // the line of each place's event
}

func (m *Map) readEvents(file *textfile.File) *textfile.Report {
	m.eventsGiven = true
	r := eventReader{m: m, report: file.Report(), separator: ",", width: eventFields, lines: map[int]int{}}
	var title textfile.Line
	begun, rows := false, 0
	for line := range file.Rows(r.report) {
		if textfile.IsRule(line.Text) {
			continue
		}
		if rows++; rows > 2*maxPlaces {
			r.report.Limit(line, "there are more events than the limit of 100,000 places", "Keep one event for each place.")
			break
		}
		fields := r.split(line.Text)
		switch {
		case !begun && r.isHeader(fields):
			r.readHeader(line, fields)
			begun = true
		case !begun && rows <= maxTitles && r.isTitle(fields):
			r.report.Warn(line, "skipped as a title", "Begin it with # to say so.")
			title = line
		default:
			r.readEvent(line, fields)
			begun = true
		}
	}
	if !begun && title.Number > 0 {
		r.report.Error(title, "there is text here, but no event", eventShape)
	}
	return r.report
}

// split cuts a row at the separator that makes the most sense of it.
func (r *eventReader) split(row string) []string {
	separators := []string{r.separator, ",", ";", "\t", "|"}
	if r.columns != nil {
		separators = separators[:1]
	}
	var best []string
	bestFit := -1
	for _, separator := range separators {
		if best != nil && !strings.Contains(row, separator) {
			continue
		}
		fields := textfile.Fields(row, separator)
		for len(fields) > 1 && fields[0] == "" && r.columns == nil {
			fields = fields[1:] // a table that does not begin in the first column
		}
		for len(fields) > 1 && fields[len(fields)-1] == "" {
			fields = fields[:len(fields)-1]
		}
		if inner, whole := textfile.Unquote(row); whole && len(fields) == 1 {
			fields = textfile.Fields(inner, separator) // a whole event in one cell
		}
		fit := min(len(fields), eventFields)
		if len(fields) > 1 && textfile.IsNumber(bareTime(fields[len(fields)-1])) {
			fit += eventFields
		}
		if fit > bestFit {
			best, bestFit, r.separator = fields, fit, separator
		}
		if fit == 2*eventFields {
			break
		}
	}
	return best
}

func (r *eventReader) isPlace(name string) bool {
	_, ok := r.m.Find(name)
	return ok
}

func (r *eventReader) isTitle(fields []string) bool {
	if len(fields) >= charismaField && slices.ContainsFunc(fields, textfile.IsNumber) || r.isPlace(fields[0]) {
		return false
	}
	_, slip := r.m.nearest(fields[0])
	return !slip
}

func (r *eventReader) isHeader(fields []string) bool {
	return len(fields) >= eventFields && !slices.ContainsFunc(fields, textfile.IsNumber) &&
		(!r.isPlace(fields[0]) || fieldNamed(fields[charismaField]) == charismaField)
}

// headings are the words that name each field, most telling first.
var headings = []struct {
	field int
	words []string
}{
	{charismaField, []string{"charisma", "charm"}},
	{stealthField, []string{"stealth", "sneak"}},
	{penaltyField, []string{"time", "sec", "penalty", "cost"}},
	{winField, []string{"win", "success", "pass"}},
	{loseField, []string{"los", "fail"}},
	{placeField, []string{"place", "location", "where", "building", "room"}},
	{textField, []string{"event", "text", "description"}},
}

func fieldNamed(heading string) int {
	heading = strings.ToLower(heading)
	for _, h := range headings {
		if slices.ContainsFunc(h.words, func(word string) bool { return strings.Contains(heading, word) }) {
			return h.field
		}
	}
	return -1
}

// readHeader follows a header that names every field, in whatever order.
func (r *eventReader) readHeader(line textfile.Line, fields []string) {
	columns := slices.Repeat([]int{-1}, eventFields)
	for column, heading := range fields {
		if field := fieldNamed(heading); field >= 0 && columns[field] < 0 {
			columns[field] = column
		}
	}
	moved := func(field int) bool { return columns[field] >= 0 && columns[field] != field }
	switch {
	case !slices.Contains(columns, -1) && (len(fields) > eventFields || !slices.IsSorted(columns)):
		r.columns, r.width = columns, len(fields)
		r.report.Warn(line, "read as a header row: its names chose the seven columns, and any others were left out", "")
	case moved(charismaField) || moved(stealthField) || moved(winField):
		r.report.Error(line, "this header row has its columns in another order, and does not name all seven", eventShape)
	default:
		r.report.Warn(line, "skipped as a header row", "")
	}
}

// arrange returns a row's seven fields in their usual order, if it has them.
func (r *eventReader) arrange(line textfile.Line, fields []string) ([]string, bool) {
	if r.columns != nil && len(fields) <= r.width {
		fields = append(fields, make([]string, r.width-len(fields))...)
		arranged := make([]string, eventFields)
		for field, column := range r.columns {
			arranged[field] = fields[column]
		}
		return arranged, strings.Join(arranged, "") != ""
	}
	extra := len(fields) - r.width
	if extra == 0 {
		return fields, true
	}
	if extra < 0 {
		r.report.Error(line, fmt.Sprintf("an event has %d fields, and this line has %d", r.width, len(fields)), eventShape)
		return nil, false
	}
	if name := strings.Join(fields[:extra+1], r.separator+" "); r.columns == nil && r.isPlace(name) && !r.isPlace(fields[0]) {
		r.report.WarnOnce(line, "the name of a place was read with its comma", "Put the name in double quotes to be sure.")
		return append([]string{name}, fields[extra+1:]...), true
	}
	r.report.Error(line, fmt.Sprintf("an event has %d fields, and this line has %d, so nobody can tell where each text ends", r.width, len(fields)),
		fmt.Sprintf(`Put double quotes around any text that holds a %s, as in "Wait%s please."`, separatorNames[r.separator], r.separator))
	return nil, false
}

var separatorNames = map[string]string{",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}

func (r *eventReader) readEvent(line textfile.Line, fields []string) {
	fields, ok := r.arrange(line, fields)
	if !ok {
		return
	}
	event := &Event{Text: text.Tidy(fields[textField]), Win: text.Tidy(fields[winField]), Lose: text.Tidy(fields[loseField])}
	for _, s := range []string{event.Text, event.Win, event.Lose} {
		r.report.Fits(line, "text", s, textfile.MaxText)
	}
	event.Charisma, _ = readAmount(line, "charisma needed", fields[charismaField], r.report)
	event.Stealth, _ = readAmount(line, "stealth needed", fields[stealthField], r.report)
	event.Penalty, _ = readAmount(line, "time lost", bareTime(fields[penaltyField]), r.report)

	name := fields[placeField]
	at, known := r.m.Find(name)
	if !known {
		bare, _ := textfile.CutBullet(name)
		bare, _ = textfile.CutListNumber(bare)
		at, known = r.m.Find(bare)
	}
	switch first, twice := r.lines[at]; {
	case name == "":
		r.report.Error(line, "the place is missing", eventShape)
	case !known:
		r.m.refuseUnknown(line, name, "An event's place must be on the map.", r.report)
	case twice:
		r.report.Error(line, fmt.Sprintf("%s already has an event, on line %d", textfile.Show(r.m.Places[at].Name), first),
			"A place has at most one: remove one, or move it to another place.")
	default:
		r.lines[at], r.m.Places[at].Event = line.Number, event
	}
}
