package store_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	bolt "go.etcd.io/bbolt"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/redistest"
	"github.com/quadmud/quadmud/internal/store/storetest"
)

// result is a 200-byte record, written if it is absent, and an entry on each of
// three boards.
type result struct {
	key   string
	entry store.Entry
}

var (
	resultValue = bytes.Repeat([]byte("x"), 200)
	boards      = []string{"all", "week", "day"}
)

// BenchmarkCommit has each store beside the database under it, every commit synced.
func BenchmarkCommit(b *testing.B) {
	for _, subject := range []struct {
		name string
		open func(*testing.B) func(result) error
	}{
		{"bolt/bare", bareBolt},
		{"bolt/quadmud", func(b *testing.B) func(result) error { return through(b, storetest.Bolt(b)) }},
		{"redis/bare", bareRedis},
		{"redis/quadmud", func(b *testing.B) func(result) error { return through(b, storetest.Redis(b)) }},
	} {
		for _, writers := range []int{1, 64} {
			b.Run(fmt.Sprintf("%s/writers=%d", subject.name, writers), func(b *testing.B) { runWriters(b, writers, subject.open(b)) })
		}
	}
}

func runWriters(b *testing.B, writers int, save func(result) error) {
	var (
		next    atomic.Int64
		running sync.WaitGroup
	)
	b.ReportAllocs()
	b.ResetTimer()
	for range writers {
		running.Go(func() {
			for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
				id := fmt.Sprintf("%012d", n)
				if err := save(result{"result/" + id, store.Entry{Member: id, Score: n * 7919 % 1000}}); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	running.Wait()
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "results/s")
}

func through(b *testing.B, s store.Store) func(result) error {
	return func(r result) error {
		batch := store.Batch{Replicate: true}
		batch.Require(r.key, nil)
		batch.Put(r.key, resultValue)
		for _, board := range boards {
			batch.Add(board, r.entry)
		}
		return s.Commit(b.Context(), &batch)
	}
}

// bareBolt commits whatever is waiting together, which is bbolt at its best.
func bareBolt(b *testing.B) func(result) error {
	db, err := bolt.Open(filepath.Join(b.TempDir(), "bare.db"), 0o600, &bolt.Options{FreelistType: bolt.FreelistMapType, NoStatistics: true, InitialMmapSize: 1 << 30})
	check(b, err)
	type request struct {
		result
		done chan error
	}
	requests := make(chan request, 128)
	var writer sync.WaitGroup
	b.Cleanup(func() {
		close(requests)
		writer.Wait()
		db.Close()
	})
	writer.Go(func() {
		for first := range requests {
			runtime.Gosched() // as the store does, so that more writers arrive
			group := []request{first}
			for len(requests) > 0 {
				group = append(group, <-requests)
			}
			err := db.Update(func(tx *bolt.Tx) error {
				data, err := tx.CreateBucketIfNotExists([]byte("data"))
				for i := 0; i < len(group) && err == nil; i++ {
					err = putBare(data, group[i].result)
				}
				return err
			})
			for _, r := range group {
				r.done <- err
			}
		}
	})
	return func(r result) error {
		done := make(chan error, 1)
		requests <- request{r, done}
		return <-done
	}
}

func putBare(data *bolt.Bucket, r result) error {
	if data.Get([]byte(r.key)) != nil {
		return nil
	}
	for _, board := range boards {
		if err := data.Put(fmt.Appendf(nil, "%s/%04d%s", board, r.entry.Score, r.entry.Member), nil); err != nil {
			return err
		}
	}
	return data.Put([]byte(r.key), resultValue)
}

func bareRedis(b *testing.B) func(result) error {
	client := redis.NewClient(&redis.Options{Addr: redistest.Start(b).Addr, PoolSize: 64})
	b.Cleanup(func() { client.Close() })
	script := redis.NewScript(`
		if not redis.call('SET', KEYS[1], ARGV[1], 'NX') then return 1 end
		for i = 2, #KEYS do redis.call('ZADD', KEYS[i], ARGV[2], ARGV[3]) end
		return 0`)
	return func(r result) error {
		return script.Run(b.Context(), client, append([]string{r.key}, boards...), resultValue, r.entry.Score, r.entry.Member).Err()
	}
}
