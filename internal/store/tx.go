package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// maxAttempts ends a transaction that can never win, which would be a bug.
const maxAttempts = 200

// Tx is an optimistic transaction: a batch that requires every record read
// through it to be unchanged.
type Tx struct {
	Batch
	store Store
	read  map[string][]byte
}

// Update runs change and commits what it wrote. If a record that it read has
// changed meanwhile, it runs again, so it must have no other effects.
func Update(ctx context.Context, s Store, change func(*Tx) error) error {
	for attempt := range maxAttempts {
		tx := &Tx{store: s, read: map[string][]byte{}}
		if err := change(tx); err != nil || (len(tx.Writes) == 0 && !tx.Replicate) {
			return err
		}
		err := s.Commit(ctx, &tx.Batch)
		if _, conflict := errors.AsType[*ConflictError](err); !conflict {
			return err
		}
		// Rivals that retry in step would collide again.
		select {
		case <-time.After(rand.N(time.Duration(min(attempt, 20))*time.Millisecond + 1)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("%w: too many writers for one record", ErrUnavailable)
}

// Get is like [Store.Get], and sees the transaction's own writes. The keys not
// yet read are fetched in one round trip, so it also serves to read ahead.
func (tx *Tx) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	var unread []string
	for _, key := range keys {
		if _, ok := tx.read[key]; !ok {
			unread = append(unread, key)
		}
	}
	if len(unread) > 0 {
		fetched, err := tx.store.Get(ctx, unread...)
		if err != nil {
			return nil, err
		}
		for i, key := range unread {
			tx.read[key] = fetched[i]
			tx.Require(key, fetched[i])
		}
	}
	values := make([][]byte, len(keys))
	for i, key := range keys {
		values[i] = tx.current(key)
	}
	return values, nil
}

func (tx *Tx) current(key string) []byte {
	for i := range slices.Backward(tx.Writes) {
		if w := &tx.Writes[i]; w.Key == key && (w.Op == OpPut || w.Op == OpDelete) {
			return w.Value
		}
	}
	return tx.read[key]
}
