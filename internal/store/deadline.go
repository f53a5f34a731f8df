package store

import (
	"context"
	"time"
)

// Deadline returns the entry that files member under a time, in a ranked set
// that then lists the earliest first.
func Deadline(member string, at time.Time) Entry {
	return Entry{Member: member, Score: -at.UnixMilli()}
}

// Overdue returns up to limit entries of a set of deadlines whose time has come.
func Overdue(ctx context.Context, s Store, set string, limit int) ([]Entry, error) {
	now := Deadline("", s.Now())
	// Nearly always nothing is due, so count before fetching.
	position, err := s.Locate(ctx, set, now)
	if err != nil || position.Higher == 0 {
		return nil, err
	}
	page, err := s.Range(ctx, set, 0, min(limit, position.Higher))
	for i, entry := range page.Entries {
		if entry.Score <= now.Score {
			return page.Entries[:i], err
		}
	}
	return page.Entries, err
}
