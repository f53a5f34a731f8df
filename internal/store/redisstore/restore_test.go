package redisstore

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/redistest"
)

// numbered emits records named by number, and then fails with end.
func numbered(count int, end error) store.Source {
	return func(_ context.Context, emit func(store.Write) error) error {
		for i := range count {
			if err := emit(store.Write{Key: strconv.Itoa(i), Value: []byte("x")}); err != nil {
				return err
			}
		}
		return end
	}
}

func TestAForcedRestoreReplacesOnlyItsOwnKeys(t *testing.T) {
	server := redistest.Start(t)
	server.Do("set", "theirs", "x")
	s, _ := open(t, server.URL)
	batch := store.Batch{}
	batch.Add("board", store.Entry{Member: "old"})
	check(t, errors.Join(s.Commit(t.Context(), &batch), save(t, s, "old")))
	enterRoom(t, s)
	mentions(t, Restore(t.Context(), server.URL, numbered(1, nil), true).Error(), "stop every server")

	s.Close()
	server.Await("servers\n0", "pubsub", "numsub", s.keys.servers)
	equal(t, "without force", Restore(t.Context(), server.URL, numbered(1, nil), false), store.ErrNotEmpty)
	check(t, Restore(t.Context(), server.URL, numbered(1, nil), true))
	keys := slices.Sorted(strings.FieldsSeq(server.Do("keys", "*")))
	equal(t, "keys", strings.Join(keys, " "), "theirs {quadmud}:format {quadmud}:index:records {quadmud}:rec:0")
}

func TestAHalfRestoredRedisIsNeverServed(t *testing.T) {
	server := redistest.Start(t)
	mentions(t, Restore(t.Context(), server.URL, numbered(store.MaxBatchOps+1, errors.New("power cut")), false).Error(), "power cut", "run again")
	refused(t, server.URL, "restore that has not finished")
	check(t, Restore(t.Context(), server.URL, numbered(1, nil), false))
	s, _ := open(t, server.URL)
	equal(t, "records 0 and 1", [2]bool{has(t, s, "0"), has(t, s, "1")}, [2]bool{true, false})
}

func TestASnapshotThatLosesItsJournalFails(t *testing.T) {
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	check(t, save(t, s, "result"))
	unavailable(t, s.Snapshot(t.Context(), func(store.Write) error {
		server.Do("del", s.keys.journal, s.keys.backups)
		return nil
	}))
}
