package content

import (
	"context"
	"slices"

	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
	"github.com/quadmud/quadmud/world/race"
)

// LoadMap checks a map and publishes it. Its events follow a "---" in the same
// file, or are in events, which may be nil. With neither it keeps those of its
// last version that still fit. A refused load changes nothing.
func (l *Library) LoadMap(ctx context.Context, name string, file, events *textfile.File, o Options) (*Change, error) {
	campus, warnings, err := race.ReadMap(file, events)
	if err != nil {
		return nil, err
	}
	var dropped []textfile.Problem
	built := campus
	change, err := l.publish(ctx, game.Maps, name, o, func(old *pointer) (game.Content, error) {
		built, dropped = campus, nil
		if old == nil || old.Figures.Events == 0 || campus.EventCount() > 0 {
			return built, nil
		}
		last, err := l.Version(ctx, game.Maps, old.Version)
		if err != nil {
			return nil, err
		}
		built, dropped, err = campus.KeepEvents(last.(*race.Map))
		return built, err
	})
	if err != nil {
		return nil, err
	}
	change.Warnings, change.keptEvents = slices.Concat(warnings, dropped), built != campus
	return change, nil
}

// LoadEvents replaces all the events of a map.
func (l *Library) LoadEvents(ctx context.Context, name string, file *textfile.File, o Options) (*Change, error) {
	var warnings []textfile.Problem
	change, err := l.publish(ctx, game.Maps, name, o, func(old *pointer) (game.Content, error) {
		if old == nil {
			return nil, l.missingForAdmin(ctx, game.Maps, name)
		}
		last, err := l.Version(ctx, game.Maps, old.Version)
		if err != nil {
			return nil, err
		}
		var campus *race.Map
		campus, warnings, err = last.(*race.Map).WithEvents(file)
		return campus, err
	})
	if err != nil {
		return nil, err
	}
	change.Warnings = warnings
	return change, nil
}

// LoadWords checks a word group and publishes it.
func (l *Library) LoadWords(ctx context.Context, name string, file *textfile.File, o Options) (*Change, error) {
	group, warnings, err := jumble.ReadGroup(file)
	if err != nil {
		return nil, err
	}
	change, err := l.Publish(ctx, game.Words, name, group, o)
	if err != nil {
		return nil, err
	}
	change.Warnings = warnings
	return change, nil
}
