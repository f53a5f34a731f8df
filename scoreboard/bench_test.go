package scoreboard_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/scoreboard"
)

const resultsEach = 10

func eachStore(b *testing.B, run func(*testing.B, func(testing.TB) store.Store)) {
	b.Run("bolt", func(b *testing.B) { run(b, storetest.Bolt) })
	b.Run("redis", func(b *testing.B) { run(b, storetest.Redis) })
}

func numbered(n int) account.ID { return account.ID(fmt.Sprintf("player%010d", n)) }

func (f *fixture) anyResult(player int) *scoreboard.Result {
	boards := [...]string{"race/campus", "race/campus", "jumble/hope", "balloon"}
	return f.result(numbered(player), boards[rand.IntN(len(boards))], rand.IntN(101))
}

// fill records results as a crowd would, many at a time.
func (f *fixture) fill(results int) {
	var saves errgroup.Group
	saves.SetLimit(256)
	for i := range results {
		saves.Go(func() error {
			_, err := f.Record(f.ctx, f.anyResult(i%(results/resultsEach)))
			return err
		})
	}
	f.ok(saves.Wait())
}

// BenchmarkBoards compares each cost at two sizes, a hundredfold apart. Filling
// the larger takes minutes: -bench 'Boards/./^10000$' leaves it out.
func BenchmarkBoards(b *testing.B) {
	eachStore(b, func(b *testing.B, newStore func(testing.TB) store.Store) {
		for _, results := range []int{10_000, 1_000_000} {
			b.Run(fmt.Sprint(results), func(b *testing.B) {
				f := open(b, newStore(b))
				f.config.SpoolDir = "" // a result that missed the store must fail
				f = f.another()
				f.fill(results)
				benchmarkBoards(b, f, results/resultsEach)
			})
		}
	})
}

func benchmarkBoards(b *testing.B, f *fixture, players int) {
	top := func(q scoreboard.Query) error {
		page, err := f.Top(f.ctx, q)
		if err == nil && len(page.Entries) != scoreboard.DefaultLimit {
			return fmt.Errorf("%+v gave %d entries", q, len(page.Entries))
		}
		return err
	}
	anyone := func() account.ID { return numbered(rand.IntN(players)) }
	for _, op := range []struct {
		name string
		run  func() error
	}{
		{"top", func() error { return top(scoreboard.Query{Board: scoreboard.Global, Player: anyone()}) }},
		{"around", func() error { return top(scoreboard.Query{Board: scoreboard.Global, Player: anyone(), Around: true}) }},
		{"deep-page", func() error {
			return top(scoreboard.Query{Board: scoreboard.Global, Offset: players/2 + rand.IntN(players/3)})
		}},
		{"scores", func() error { return top(scoreboard.Query{Board: "scores/race", Offset: rand.IntN(players)}) }},
		{"rank", func() error {
			_, err := f.Best(f.ctx, anyone(), scoreboard.Global)
			return err
		}},
		{"save", func() error {
			_, err := f.Save(f.ctx, f.anyResult(rand.IntN(players)))
			return err
		}},
	} {
		b.Run(op.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := op.run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkDrain delivers a spool of 100,000 results from 10,000 players.
func BenchmarkDrain(b *testing.B) {
	const results = 100_000
	eachStore(b, func(b *testing.B, newStore func(testing.TB) store.Store) {
		for b.Loop() {
			b.StopTimer()
			f := open(b, newStore(b))
			f.store.Cut.Store(true)
			f.fill(results)
			f.store.Cut.Store(false)
			b.StartTimer()
			f.ok(f.Deliver(f.ctx))
			saved := 0
			for _, game := range []string{"race", "jumble", "balloon"} {
				saved += must(f.Size(f.ctx, scoreboard.ScoreLists+game))(b)
			}
			expect(b, "delivered", saved, results)
		}
	})
}
