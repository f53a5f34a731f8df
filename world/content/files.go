package content

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/game"
)

// Files are paths on this machine, to load when a server starts.
type Files struct {
	Maps, Events, Words []string
}

// fileLoad loads one name from its files.
type fileLoad func(Options) (*Change, error)

// LoadFiles loads each file under its own name, as an admin would. Every file
// is checked before any is loaded, and one that is unchanged changes nothing.
//
// An events file goes with the map file of the same name; failing that, with
// the map files that are left, in order; failing that, with the stored map of
// its name.
func (l *Library) LoadFiles(ctx context.Context, files Files) ([]*Change, error) {
	loads, err := l.planFiles(ctx, files)
	if err != nil {
		return nil, err
	}
	for _, load := range loads {
		if _, err := load(Options{DryRun: true}); err != nil {
			return nil, err
		}
	}
	changes := make([]*Change, len(loads))
	for i, load := range loads {
		if changes[i], err = load(Options{By: "the command line"}); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (l *Library) planFiles(ctx context.Context, files Files) ([]fileLoad, error) {
	read := map[string]*textfile.File{} // once each, as one may be a pipe
	for _, path := range slices.Concat(files.Maps, files.Events, files.Words) {
		file, err := readPath(path)
		if err != nil {
			return nil, err
		}
		read[path] = file
	}
	var loads []fileLoad
	taken := map[string]string{}
	plan := func(shelf game.Shelf, name, path string, load fileLoad) error {
		if other, clash := taken[nameKey(shelf, name)]; clash {
			return refusal.New("%s and %s would both be loaded into the %s %s. Rename one of them.", other, path, noun(shelf), name)
		}
		taken[nameKey(shelf, name)], loads = path, append(loads, load)
		return nil
	}
	paired, alone := pairEvents(files.Maps, files.Events)
	for _, path := range files.Maps {
		name := NameOfFile(game.Maps, path)
		load := func(o Options) (*Change, error) { return l.LoadMap(ctx, name, read[path], read[paired[path]], o) }
		if err := plan(game.Maps, name, path, load); err != nil {
			return nil, err
		}
	}
	for _, path := range alone {
		name := MapOfEvents(path)
		load := func(o Options) (*Change, error) {
			change, err := l.LoadEvents(ctx, name, read[path], o)
			if IsNotFound(err) {
				err = refusal.New("%s: there is no map called %s for these events. Name the file after its map, or give one --map for each --events.", path, name)
			}
			return change, err
		}
		if err := plan(game.Maps, name, path, load); err != nil {
			return nil, err
		}
	}
	for _, path := range files.Words {
		name := NameOfFile(game.Words, path)
		load := func(o Options) (*Change, error) { return l.LoadWords(ctx, name, read[path], o) }
		if err := plan(game.Words, name, path, load); err != nil {
			return nil, err
		}
	}
	return loads, nil
}

func readPath(path string) (*textfile.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load a file: %w", err)
	}
	defer f.Close()
	return textfile.Read(path, f, "")
}

// MapOfEvents returns the map that an events file is named after: north, for
// north.events and for north_events.csv.
func MapOfEvents(file string) string { return stem(file, "events") }

func stem(file, kind string) string {
	name := NameOfFile(game.Maps, file)
	for _, joint := range []string{"_", "-"} {
		name = strings.TrimSuffix(name, joint+kind)
	}
	return name
}

// pairEvents returns the events file of each map file that has one, and the
// events files that are left.
func pairEvents(maps, events []string) (paired map[string]string, alone []string) {
	paired, maps = map[string]string{}, slices.Clone(maps)
	for _, path := range events {
		i := slices.IndexFunc(maps, func(m string) bool { return stem(m, "map") == MapOfEvents(path) })
		if i < 0 {
			alone = append(alone, path)
			continue
		}
		paired[maps[i]] = path
		maps = slices.Delete(maps, i, i+1)
	}
	if len(alone) != len(maps) {
		return paired, alone
	}
	for i, path := range alone {
		paired[maps[i]] = path
	}
	return paired, nil
}
