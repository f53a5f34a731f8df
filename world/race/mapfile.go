package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
)

const mapShape = `Put each place on a line of its own, and under it its routes, indented, as in "The Pond, 60".`

// ReadMap reads, checks and solves a map. Its events follow a --- line, or are in
// eventsFile, which may be nil. The errors of both come as one [*textfile.Error].
func ReadMap(mapFile, eventsFile *textfile.File) (*Map, []textfile.Problem, error) {
	report := mapFile.Report()
	r := mapReader{m: &Map{}, report: report}
	rows, below, ok := scanMapRows(mapFile, report)
	if ok && r.read(rows) {
		if eventsFile == nil {
			eventsFile = below
		} else if below != nil {
			report.Warn(textfile.Line{}, "anything below its --- line was left out, for the events in "+eventsFile.Name, "")
		}
		if eventsFile != nil {
			report.Add(r.m.readEvents(eventsFile))
		}
		r.m.checkPar(report)
	}
	warnings, err := report.Done()
	if err != nil {
		return nil, nil, err
	}
	return r.m, warnings, nil
}

// mapReader turns rows into places and routes.
type mapReader struct {
	m      *Map
	report *textfile.Report
	// lines and routes hold each place's own line, and the rows under it.
	lines  []textfile.Line
	routes [][]mapRow
	// excused are the places with a route that was refused.
	excused []int
	// named holds every destination's key. Few maps need it.
	named map[string]bool
}

// read reports whether there are places enough to go on to the events.
func (r *mapReader) read(rows []mapRow) bool {
	first := markRoutes(rows, r.report)
	if first == len(rows) {
		var at textfile.Line
		if len(rows) > 0 {
			at = rows[0].line
		}
		r.report.Error(at, "there are no places with routes", mapShape)
		return false
	}
	if !r.readPlaces(rows, first) {
		return false
	}
	r.addUnlistedGoal()
	r.readRoutes()
	r.m.checkShape(r.lines, r.excused, r.report)
	return true
}

func (r *mapReader) readPlaces(rows []mapRow, firstRoute int) bool {
	r.m.index = make(map[string]int, min(len(rows)/4, maxPlaces))
	routes := 0
	for i := 0; i < len(rows); {
		row, end := rows[i], i+1
		if i < firstRoute-1 && r.isTitle(row, rows) {
			r.report.Warn(row.line, "skipped as a title or header", "Begin it with # to say so.")
			i++
			continue
		}
		for end < len(rows) && rows[end].route {
			end++
		}
		under := rows[i+1 : end]
		r.addPlace(row, r.placeName(row, under, rows), under)
		if routes += len(under); routes > maxRoutes {
			refuseTooMany(rows[end-1-(routes-maxRoutes-1)].line, "routes", maxRoutes, r.report)
			return false
		}
		if len(r.m.Places) > maxPlaces {
			refuseTooMany(row.line, "places", maxPlaces, r.report)
			return false
		}
		i = end
	}
	return true
}

// isTitle judges a row above the first place that has routes.
func (r *mapReader) isTitle(row mapRow, rows []mapRow) bool {
	key := placeKey(row.body)
	return key != usualStart && key != usualGoal && !r.isDestination(key, rows)
}

func (r *mapReader) isDestination(key string, rows []mapRow) bool {
	if r.named == nil {
		r.named = map[string]bool{}
		for _, row := range rows {
			if row.route && len(r.named) <= maxPlaces {
				name, _ := cutTime(row.body)
				r.named[placeKey(name)] = true
			}
		}
	}
	return r.named[key]
}

// placeName returns the name on a place's line, or "" if it was refused.
func (r *mapReader) placeName(row mapRow, under, rows []mapRow) string {
	if !row.timed {
		if row.exact || !strings.HasSuffix(row.body, ":") || r.isDestination(placeKey(row.body), rows) {
			return row.body
		}
		return strings.TrimSuffix(row.body, ":")
	}
	name, time := cutTime(row.body)
	switch {
	case r.isDestination(placeKey(row.body), rows):
		return row.body
	case len(under) > 0 && under[0].celled && lastSeparator(name) >= 0 && !r.isDestination(placeKey(name), rows):
		r.report.Error(row.line, "this row holds both a place and a route", "Move the route to a row of its own, below the place.")
		return name[:lastSeparator(name)]
	case len(under) == 0 && !r.lastPlaceLeadsTo(name):
		r.report.Error(row.line, "this line has a time like a route, but stands at the margin like a place",
			"Indent it if it is a route; remove the time if it is a place.")
		if last := len(r.m.Places) - 1; last >= 0 {
			r.excused = append(r.excused, last)
		}
		return ""
	}
	r.report.Warn(row.line, fmt.Sprintf("the stray time %s was left out: this is the place %s", time, textfile.Show(name)), "")
	return name
}

// lastPlaceLeadsTo reports whether the place above already has a route to name.
func (r *mapReader) lastPlaceLeadsTo(name string) bool {
	if len(r.routes) == 0 || r.report.Full() {
		return false
	}
	key := placeKey(name)
	return slices.ContainsFunc(r.routes[len(r.routes)-1], func(row mapRow) bool {
		to, _ := cutTime(row.body)
		return placeKey(to) == key
	})
}

func (r *mapReader) addPlace(row mapRow, name string, under []mapRow) {
	if name = text.Tidy(name); name == "" {
		if len(under) > 0 {
			r.report.Error(row.line, "this place has no name", mapShape)
		}
		return
	}
	r.report.Fits(row.line, "name", name, textfile.MaxName)
	key := placeKey(name)
	if at, twice := r.m.index[key]; twice {
		cure := "Put all of its routes under one line."
		if row.timed {
			cure = "Indent this line if it is a route. Otherwise put all of the place's routes under one line."
		}
		r.report.Error(row.line, fmt.Sprintf("the place %s is given twice, first on line %d", textfile.Show(name), r.lines[at].Number), cure)
		r.excused = append(r.excused, at, len(r.m.Places)-1)
		return
	}
	r.m.index[key] = len(r.m.Places)
	r.m.Places = append(r.m.Places, Place{Name: name})
	r.lines, r.routes = append(r.lines, row.line), append(r.routes, under)
}

// addUnlistedGoal adds a goal that has no line of its own: ITE, or else the one
// unknown destination of a map in which every place leads somewhere.
func (r *mapReader) addUnlistedGoal() {
	if _, listed := r.m.index[usualGoal]; listed {
		return
	}
	open := !slices.ContainsFunc(r.routes, func(under []mapRow) bool { return len(under) == 0 })
	var goal string
	var line textfile.Line
	for _, under := range r.routes {
		for _, row := range under {
			name, _ := cutTime(row.body)
			if strings.EqualFold(strings.TrimSpace(name), usualGoal) {
				r.addGoal(row.line, name)
				return
			}
			if !open {
				continue
			}
			if name, _, known := r.destination(row); known < 0 && goal == "" {
				goal, line = name, row.line
			} else if known < 0 && placeKey(name) != placeKey(goal) {
				open = false
			}
		}
	}
	// "Room 3" is no slip for "Room 2".
	const numerals = "0123456789"
	if near, slip := r.m.nearest(goal); open && goal != "" && (!slip || strings.Trim(near, numerals) == strings.Trim(goal, numerals)) {
		r.report.Warn(line, textfile.Show(goal)+" has no line of its own, and was taken for the goal", "Name it on the last line to say so.")
		r.addGoal(line, goal)
	}
}

func (r *mapReader) addGoal(line textfile.Line, name string) {
	if r.addPlace(mapRow{line: line}, name, nil); len(r.m.Places) > maxPlaces {
		refuseTooMany(line, "places", maxPlaces, r.report)
	}
}

// destination splits a route, and finds where it leads, or returns -1. In
// "Room, 12,100" only the map can tell where the name ends.
func (r *mapReader) destination(row mapRow) (name, time string, to int) {
	name, time = cutTime(row.body)
	if comma := strings.LastIndexByte(time, ','); comma >= 0 && !strings.HasSuffix(row.body, `"`) {
		longer := row.body[:lastSeparator(row.body)]
		if to, ok := r.m.Find(longer); ok {
			if _, both := r.m.Find(name); both {
				r.report.WarnOnce(row.line, "a name that ends in a number was told from its time by the last comma", "Put the name in quotes to be sure.")
			}
			return longer, time[comma+1:], to
		}
	}
	if to, ok := r.m.Find(name); ok {
		return name, time, to
	}
	return name, time, -1
}

func (r *mapReader) readRoutes() {
	// lastFrom and lastLine are the latest route into each place.
	lastFrom, lastLine := slices.Repeat([]int{-1}, len(r.m.Places)), make([]int, len(r.m.Places))
	for from, under := range r.routes {
		if len(under) == 0 {
			continue
		}
		routes := make([]Route, 0, len(under))
		for _, row := range under {
			route, ok := r.readRoute(row)
			if ok && lastFrom[route.To] == from {
				r.report.Error(row.line, fmt.Sprintf("the route from %s to %s is given twice, first on line %d",
					textfile.Show(r.m.Places[from].Name), textfile.Show(r.m.Places[route.To].Name), lastLine[route.To]), "Keep one of them.")
			} else if ok {
				lastFrom[route.To], lastLine[route.To] = from, row.line.Number
				routes = append(routes, route)
			}
		}
		if r.m.Places[from].Routes = routes; len(routes) < len(under) {
			r.excused = append(r.excused, from)
		}
	}
}

func (r *mapReader) readRoute(row mapRow) (Route, bool) {
	name, time, to := r.destination(row)
	if !row.timed && (to < 0 || time == "") {
		r.report.Error(row.line, "the time of this route is missing", `Write the destination, a comma and whole seconds, as in "The Pond, 60".`)
		return Route{}, false
	}
	if to < 0 && r.report.Fits(row.line, "name", name, textfile.MaxName) {
		r.m.refuseUnknown(row.line, name, "Every destination needs a line of its own at the margin.", r.report)
	}
	seconds, ok := readAmount(row.line, "time", time, r.report)
	return Route{To: to, Seconds: seconds}, ok && to >= 0
}
