package files

import (
	"bytes"
	"path"
	"strings"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
)

// folder is one of the three at the top.
type folder string

const (
	events folder = "events"
	maps   folder = "maps"
	words  folder = "words"
)

var folders = []folder{events, maps, words}

// split reads a clean absolute path. The file is empty for a folder itself.
func split(p string) (in folder, file string, ok bool) {
	top, file, _ := strings.Cut(strings.TrimPrefix(p, "/"), "/")
	in = folder(strings.ToLower(top))
	return in, file, (in == events || in == maps || in == words) && !strings.Contains(file, "/")
}

func misplaced(p string) error {
	return refusal.New("%s is no place for a file. Send a map to HOST:maps/, its events to HOST:events/MAP, and a word group to HOST:words/.", p)
}

func (f folder) shelf() game.Shelf {
	if f == words {
		return game.Words
	}
	return game.Maps
}

// fileName is what a listing calls content. It leads back to the same name.
func (f folder) fileName(name string) string {
	switch {
	case f == maps:
		return name + ".map"
	case f == events:
		return name + ".csv"
	case content.NameOfFile(game.Words, name+".txt") != name:
		return name + "_words.txt"
	}
	return name + ".txt"
}

// find returns the content that a file's name stands for, with any extension or none.
func (v *visit) find(in folder, file string) (content.Listing, error) {
	names := []string{content.NameOfFile(in.shelf(), file), strings.TrimSuffix(file, path.Ext(file)), file}
	if in == events {
		names = append(names, content.MapOfEvents(file), content.MapOfEvents(file)+"_map")
	}
	var first error
	for _, name := range names {
		listing, err := v.Library.For(true).Find(v.ctx, in.shelf(), name)
		if !content.IsNotFound(err) {
			return listing, err
		}
		if first == nil {
			first = err
		}
	}
	return content.Listing{}, first
}

// export returns the bytes of a file. A map's holds its events too.
func (v *visit) export(in folder, listing content.Listing) ([]byte, error) {
	stored, err := v.Library.Version(v.ctx, listing.Shelf, listing.Version)
	if err != nil {
		return nil, err
	}
	data := stored.Export()
	if in == events {
		_, data, _ = bytes.Cut(data, []byte("\n---\n"))
	}
	return data, nil
}
