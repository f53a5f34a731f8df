package race

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPlaces makes a map with loops, free routes and events anywhere. Each
// place leads to the next, and so to the goal.
func randomPlaces(random *rand.Rand, count, routes int) []Place {
	places := make([]Place, count)
	for i := range places {
		place := &places[i]
		place.Name = fmt.Sprint("Hall ", i)
		if i+1 < count {
			place.Routes = []Route{{To: i + 1, Seconds: 1 + random.IntN(9)}}
		}
		for len(place.Routes) < min(routes, count) {
			to := random.IntN(count)
			if !slices.ContainsFunc(place.Routes, func(r Route) bool { return r.To == to }) {
				place.Routes = append(place.Routes, Route{To: to, Seconds: random.IntN(4) * random.IntN(12)})
			}
		}
		for j, route := range place.Routes {
			if route.To == count-1 {
				place.Routes[j].Seconds++ // par may not be 0
			}
		}
		if random.IntN(2) == 0 {
			place.Event = &Event{Text: "Geese.", Win: "They part.", Lose: "They bite.", Charisma: random.IntN(9), Stealth: random.IntN(7), Penalty: random.IntN(30)}
		}
	}
	return places
}

// arrivalCost restates the rule, so that the test shares no code with par.
func arrivalCost(e *Event, charisma int) int {
	if e != nil && (charisma < e.Charisma || 10-charisma < e.Stealth) {
		return e.Penalty
	}
	return 0
}

// bruteForce tries every walk of so many moves, loops included.
func bruteForce(m *Map, at, charisma, moves int) int {
	if at == m.Goal {
		return 0
	}
	best := math.MaxInt32
	for _, route := range m.Places[at].Routes {
		if moves > 0 {
			best = min(best, route.Seconds+arrivalCost(m.Places[route.To].Event, charisma)+bruteForce(m, route.To, charisma, moves-1))
		}
	}
	return best
}

func TestParAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		m, err := NewMap(randomPlaces(random, 2+random.IntN(6), 1+random.IntN(3)))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var times []int
		for charisma := range 11 {
			times = append(times, bruteForce(m, m.Start, charisma, len(m.Places)))
			if plan := m.Fastest(Build(charisma)); plan.Seconds != times[charisma] || timeOfPlan(t, m, plan) != plan.Seconds {
				t.Fatalf("seed %d: %+v, want %d seconds, on\n%s", seed, plan, times[charisma], m.Export())
			}
		}
		par := slices.Min(times)
		if m.Par != par || m.Best.Build.Charisma() != slices.Index(times, par) || timeOfPlan(t, m, m.Best) != par {
			t.Fatalf("seed %d: par %d by %+v, but the builds take %v, on\n%s", seed, m.Par, m.Best, times, m.Export())
		}
	}
}

func timeOfPlan(t *testing.T, m *Map, plan Plan) (seconds int) {
	t.Helper()
	at := m.Start
	for _, to := range plan.Route[1:] {
		i := slices.IndexFunc(m.Places[at].Routes, func(r Route) bool { return r.To == to })
		if i < 0 {
			t.Fatalf("%v takes a route that is not there", plan.Route)
		}
		seconds += m.Places[at].Routes[i].Seconds + arrivalCost(m.Places[to].Event, plan.Build.Charisma())
		at = to
	}
	if plan.Route[0] != m.Start || at != m.Goal {
		t.Fatalf("%v does not lead from the start to the goal", plan.Route)
	}
	return seconds
}
