package content_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/game"
)

func BenchmarkCurrent(b *testing.B) {
	f := open(b, storetest.Bolt(b))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := f.Current(f.ctx, game.Maps, "campus"); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLoadLargestGroup also reports the longest that a player waited
// meanwhile for the group that is being replaced.
func BenchmarkLoadLargestGroup(b *testing.B) {
	f := open(b, storetest.Bolt(b))
	var longest time.Duration
	var done atomic.Bool
	var player sync.WaitGroup
	player.Go(func() {
		ticker := time.NewTicker(time.Millisecond)
		defer ticker.Stop()
		for ; !done.Load(); <-ticker.C {
			start := time.Now()
			if _, err := f.Current(f.ctx, game.Words, "hope"); err != nil {
				b.Error(err)
			}
			longest = max(longest, time.Since(start))
		}
	})
	b.ReportAllocs()
	for salt := 1; b.Loop(); salt++ {
		b.StopTimer()
		words := manyWords(salt, 500_000)
		b.StartTimer()
		f.must(f.LoadWords(f.ctx, "hope", f.file(words), plainly))
	}
	done.Store(true)
	player.Wait()
	b.ReportMetric(float64(longest.Microseconds()), "µs-longest-wait")
}
