package race

import (
	"slices"

	"github.com/quadmud/quadmud/internal/textfile"
)

// WithEvents returns the map with the events of a file in place of its own.
func (m *Map) WithEvents(file *textfile.File) (*Map, []textfile.Problem, error) {
	next := m.withoutEvents()
	report := next.readEventsFile(file)
	next.checkLoad(report)
	warnings, err := report.Done()
	if err != nil {
		return nil, nil, err
	}
	return next, warnings, nil
}

// KeepEvents returns the map with those events of an older version whose places
// it still has, and a warning for each of the others. A map that came with a
// list of events, even an empty one, keeps none.
func (m *Map) KeepEvents(old *Map) (*Map, []textfile.Problem, error) {
	if m.eventsGiven || old == nil || old.EventCount() == 0 {
		return m, nil, nil
	}
	var report textfile.Report
	next := m.withoutEvents()
	for _, place := range old.Places {
		if place.Event == nil {
			continue
		}
		if at, ok := next.Find(place.Name); ok {
			next.Places[at].Event = place.Event
		} else {
			report.Warn(textfile.Line{}, "the event at "+textfile.Show(place.Name)+" was dropped, because that place is gone", "")
		}
	}
	next.checkLoad(&report)
	warnings, err := report.Done()
	if err != nil {
		return nil, nil, err
	}
	return next, warnings, nil
}

// readEventsFile reads a file that was given for its events, and so should have some.
func (m *Map) readEventsFile(file *textfile.File) *textfile.Report {
	report := m.readEvents(file)
	if m.EventCount() == 0 {
		report.Warn(textfile.Line{}, "there are no events", "")
	}
	return report
}

// withoutEvents returns a copy that is yet to be solved.
func (m *Map) withoutEvents() *Map {
	next := *m
	next.Places = slices.Clone(m.Places)
	for i := range next.Places {
		next.Places[i].Event = nil
	}
	return &next
}
