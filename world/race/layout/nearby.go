package layout

import (
	"slices"

	"github.com/quadmud/quadmud/world/race"
)

// Nearby returns the places to draw, as indexes: all of them if there are at
// most limit, else those fewest moves from a place. They are ordered so that
// routes lead forward wherever loops allow, with the goal last.
func Nearby(m *race.Map, from, limit int) []int {
	if len(m.Places) > limit {
		return flowOrder(m, around(m, from, limit))
	}
	all := make([]int, 1, len(m.Places))
	all[0] = m.Start
	for place := range m.Places {
		if place != m.Start {
			all = append(all, place)
		}
	}
	return flowOrder(m, all)
}

// around returns the places that lie ahead of one and, if those are few, the
// places that lead to them.
func around(m *race.Map, from, limit int) []int {
	found, seen := []int{from}, map[int]bool{from: true}
	add := func(place int) {
		if !seen[place] && len(found) < limit {
			found, seen[place] = append(found, place), true
		}
	}
	for i := 0; i < len(found) && len(found) < limit; i++ {
		for _, route := range m.Places[found[i]].Routes {
			add(route.To)
		}
	}
	for place := len(m.Places) - 1; place >= 0 && len(found) < limit; place-- {
		if slices.ContainsFunc(m.Places[place].Routes, func(r race.Route) bool { return seen[r.To] }) {
			add(place)
		}
	}
	return found
}

// flowOrder sorts places by a depth-first walk from the first of them.
func flowOrder(m *race.Map, places []int) []int {
	waiting := make(map[int]bool, len(places))
	for _, place := range places {
		waiting[place] = true
	}
	order := make([]int, 0, len(places))
	if waiting[m.Goal] {
		order, waiting[m.Goal] = append(order, m.Goal), false
	}
	var visit func(place int)
	visit = func(place int) {
		waiting[place] = false
		var next []int
		for _, route := range m.Places[place].Routes {
			if waiting[route.To] {
				next = append(next, route.To)
			}
		}
		// Later places first, so that the result keeps to the file's order where it can.
		slices.Sort(next)
		for _, to := range slices.Backward(next) {
			if waiting[to] {
				visit(to)
			}
		}
		order = append(order, place)
	}
	for _, place := range places {
		if waiting[place] {
			visit(place)
		}
	}
	slices.Reverse(order)
	return order
}
