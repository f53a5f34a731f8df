package content

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"sync"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
	"github.com/quadmud/quadmud/world/race"
)

// CampusName is the name that the built-in map is loaded under.
const CampusName = "campus"

// seededKey marks a store that has had the built-in content, so that what an
// admin deletes stays deleted.
const seededKey = "content:seeded"

//go:embed builtin
var builtin embed.FS

// Campus returns the built-in map, whatever has become of its name.
func Campus() *race.Map { return campus() }

var campus = sync.OnceValue(func() *race.Map {
	m, _, err := race.ReadMap(builtinFile("builtin/campus.map"), builtinFile("builtin/campus.events"))
	if err != nil {
		panic(err)
	}
	return m
})

// builtinFile panics, as the files are part of the program and are tested.
func builtinFile(name string) *textfile.File {
	data, err := builtin.ReadFile(name)
	if err != nil {
		panic(err)
	}
	file, err := textfile.Read(name, bytes.NewReader(data), "")
	if err != nil {
		panic(err)
	}
	return file
}

// seed loads the built-in content and the mark in one batch, so of two servers
// that start at once, one does it all.
func (l *Library) seed(ctx context.Context) error {
	return store.Update(ctx, l.store, func(tx *store.Tx) error {
		if mark, err := tx.Get(ctx, seededKey); err != nil || mark[0] != nil {
			return err
		}
		drafts, err := builtinDrafts()
		if err != nil {
			return err
		}
		for name, d := range drafts {
			if _, err := l.stage(ctx, &tx.Batch, d); err != nil {
				return err
			}
			l.parsed.put(d.address, d.content, len(d.export))
			tx.Put(nameKey(d.shelf, name), store.Encode(pointer{revision: l.revisionOf(d)}))
		}
		tx.Put(seededKey, store.Encode(l.store.Now().UTC()))
		return nil
	})
}

func builtinDrafts() (map[string]draft, error) {
	drafts := map[string]draft{CampusName: newDraft(game.Maps, Campus())}
	files, err := fs.Glob(builtin, "builtin/*_words.txt")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		group, _, err := jumble.ReadGroup(builtinFile(file))
		if err != nil {
			return nil, err
		}
		drafts[NameOfFile(game.Words, file)] = newDraft(game.Words, group)
	}
	return drafts, nil
}
