package presence_test

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/account/clienttest"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/presence"
)

func open(t testing.TB, s store.Store) *presence.Campus {
	c := presence.Open(s, content.Campus(), slog.New(slog.DiscardHandler))
	t.Cleanup(c.Close)
	return c
}

func enter(c *presence.Campus, name string) (*clienttest.Client, *presence.Visit) {
	client := clienttest.Named(name)
	return client, c.Enter(client)
}

func place(c *presence.Campus, name string) *presence.Place {
	return c.Places()[slices.IndexFunc(c.Places(), func(p *presence.Place) bool { return p.Name == name })]
}

func saying(words string) presence.Message {
	return presence.Message{Lines: []text.Line{text.Linef("%s", words)}}
}

func wantOnline(t *testing.T, c *presence.Campus, want ...string) {
	t.Helper()
	people, total := c.Who(t.Context(), 0, math.MaxInt)
	if got := namesOf(people); !slices.Equal(got, want) || total != len(want) || c.Count() != len(want) {
		t.Errorf("%d listed and %d counted: %q, want %q", total, c.Count(), got, want)
	}
}

func namesOf(people []presence.Person) (names []string) {
	for _, p := range people {
		names = append(names, p.Name)
	}
	return names
}

func TestEveryPlaceIsDescribedAndCanBeWalkedTo(t *testing.T) {
	c := open(t, storetest.Bolt(t))
	for _, from := range c.Places() {
		if from.Description == "" {
			t.Errorf("%s has no description", from.Name)
		}
		for _, goal := range c.Places() {
			for at, steps := from, 0; at != goal; steps++ {
				next := at.Towards(goal)
				if steps > len(c.Places()) || !slices.Contains(at.Ways, next) || !slices.Contains(next.Ways, at) {
					t.Fatalf("the walk from %s to %s fails at %s", from.Name, goal.Name, at.Name)
				}
				at = next
			}
		}
	}
}

func TestAQuietPlaceSeesEachComingAndGoing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		c := open(t, s)
		ada, adaVisit := enter(c, "ada")
		bob, bobVisit := enter(c, "bob")
		bobVisit.Go(place(c, "The Commons"))
		c.SendAt(c.Start(), saying("here"))
		c.SendAll(saying("all"))
		c.Send("bob", saying("bob alone"))
		bobVisit.Go(c.Start())
		ada.Heard(t, "bob arrives.", "bob leaves for The Commons.", "here", "all", "bob arrives from The Commons.")
		bob.Heard(t, "all", "bob alone")

		c.RunThrough(account.Player{ID: "cy", Name: "cy"}, "The Dorms")
		ada.Await(t, "cy runs through, late for class.")
		bob.Await(t, "cy runs through, late for class.")
		adaVisit.SetPlaying("race")
		invitation := saying("join my match")
		invitation.Ambient = true
		c.SendAt(c.Start(), invitation)
		bob.Await(t, "join my match")
		bobVisit.Leave()
		ada.Heard(t)
		c.Send("bob", saying("gone"))
		bob.Heard(t)
		if c.MayBeOnline(t.Context(), "bob") {
			t.Error("bob is still online")
		}
	})
}

func TestPlayersAreListedOnceByName(t *testing.T) {
	c := open(t, storetest.Bolt(t))
	renamer, visit := enter(c, "zed")
	_, twice := enter(c, "Bob")
	for _, name := range []string{"Bob", "Kay~1234", "Lee~1111", "Lee~2222"} {
		enter(c, name)
	}
	renamer.As.Name = "ada"
	visit.Refresh()
	twice.Leave()
	wantOnline(t, c, "ada", "Bob", "Kay~1234", "Lee~1111", "Lee~2222")
	if page, total := c.Who(t.Context(), 1, 2); total != 5 || len(page) != 2 || page[0].Name != "Bob" {
		t.Errorf("page %v of %d", page, total)
	}
	for typed, want := range map[string]account.ID{"ADA": "zed", "kay": "Kay~1234", "lee~2222": "Lee~2222", "lee": "", "zed": "", "bo": ""} {
		if got, found := c.Find(t.Context(), typed); got.ID != want || found != (want != "") {
			t.Errorf("Find(%q) = %v, %v", typed, got, found)
		}
	}
}

// arrivals counts the people that lines tell of.
func arrivals(lines []string) (counted int) {
	for _, line := range lines {
		people := 1
		_, _ = fmt.Sscanf(line, "%d people arrive.", &people) // any other line is one person
		counted += people
	}
	return counted
}

func TestACrowdIsSummed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 1000
		c := open(t, storetest.Bolt(t))
		var clients []*clienttest.Client
		for i := range crowd {
			client, _ := enter(c, "p"+strconv.Itoa(i))
			clients = append(clients, client)
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		first := clients[0].Take()
		if counted := arrivals(first); counted != crowd-1 || len(first) > 10 {
			t.Errorf("the first to come was told of %d in %q", counted, first)
		}
		lines := 0
		for _, client := range clients {
			lines += len(client.Take())
		}
		if lines > 2*crowd {
			t.Errorf("%d logins cost %d lines", crowd, lines)
		}
	})
}

func TestAGamesStartAndEndMakeNoGarbage(t *testing.T) {
	_, visit := enter(open(t, storetest.Bolt(t)), "ada")
	if allocs := testing.AllocsPerRun(1000, func() { visit.SetPlaying("race"); visit.SetPlaying("") }); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}

// BenchmarkLogin is a visitor entering and leaving a crowd, whose size should not matter.
func BenchmarkLogin(b *testing.B) {
	for _, online := range []int{100, 1000, 10_000} {
		b.Run("online="+strconv.Itoa(online), func(b *testing.B) {
			c := open(b, storetest.Bolt(b))
			for i := range online {
				enter(c, "p"+strconv.Itoa(i))
			}
			client := clienttest.Named("p5x")
			b.ReportAllocs()
			for b.Loop() {
				c.Enter(client).Leave()
			}
		})
	}
}
