package view

import (
	"cmp"
	"slices"

	"github.com/quadmud/quadmud/world/race"
)

// A drawn map reads like a transit line. Places run down a spine, each followed
// by a row for every route out of it. A route to the next place goes straight
// down; any other joins its destination's lane, to the left of the spine.

type mapRowKind uint8

const (
	mapPlace  mapRowKind = iota
	mapBranch            // a route that leaves the spine
	mapOnward            // a route to the next place down
	mapMore              // a count of the routes left out
)

type mapRow struct {
	kind  mapRowKind
	place int
	route race.Route
	// last is set on a place's last row, where its spine ends.
	last bool
	// lane is the lane that meets this row, if any.
	lane *mapLane
}

// mapLane gathers the routes into one place.
type mapLane struct {
	top, bottom int // rows
	track       int // counted outward from the spine
	colour      int
}

// planMapRows lists the rows that draw places, in their order.
func planMapRows(m *race.Map, places []int) (rows []mapRow) {
	for i, place := range places {
		rows = append(rows, mapRow{kind: mapPlace, place: place})
		routes := m.Places[place].Routes
		if len(routes) > mapRoutesDrawn {
			routes = routes[:mapRoutesDrawn]
			rows = append(rows, mapRow{kind: mapMore, place: place})
		}
		// The farthest leaves first, so that lanes nest instead of crossing.
		distance := func(r race.Route) int {
			if at := slices.Index(places, r.To); at > i {
				return at - i
			}
			return len(places)
		}
		routes = slices.Clone(routes)
		slices.SortStableFunc(routes, func(a, b race.Route) int { return cmp.Compare(distance(b), distance(a)) })
		for _, route := range routes {
			row := mapRow{kind: mapBranch, place: place, route: route}
			if i+1 < len(places) && route.To == places[i+1] {
				row.kind = mapOnward
			}
			rows = append(rows, row)
		}
		rows[len(rows)-1].last = true
	}
	return rows
}

// planMapLanes gives lanes to the rows, short ones nearest the spine, and
// returns them by track. A route that finds no room is left without one.
func planMapLanes(rows []mapRow, maxTracks int) (tracks [][]*mapLane) {
	var lanes []*mapLane
	meets := make(map[*mapLane][]int)
	for at, row := range rows {
		if row.kind != mapPlace {
			continue
		}
		lane := &mapLane{top: at, bottom: at, colour: len(lanes)}
		for i, other := range rows {
			if other.kind == mapBranch && other.route.To == row.place {
				lane.top, lane.bottom = min(lane.top, i), max(lane.bottom, i)
				meets[lane] = append(meets[lane], i)
			}
		}
		if meets[lane] != nil {
			lanes, meets[lane] = append(lanes, lane), append(meets[lane], at)
		}
	}
	slices.SortStableFunc(lanes, func(a, b *mapLane) int { return cmp.Compare(a.bottom-a.top, b.bottom-b.top) })
	for _, lane := range lanes {
		overlaps := func(other *mapLane) bool { return lane.top <= other.bottom && other.top <= lane.bottom }
		for lane.track < len(tracks) && slices.ContainsFunc(tracks[lane.track], overlaps) {
			lane.track++
		}
		if lane.track >= maxTracks {
			continue
		}
		if lane.track == len(tracks) {
			tracks = append(tracks, nil)
		}
		tracks[lane.track] = append(tracks[lane.track], lane)
		for _, i := range meets[lane] {
			rows[i].lane = lane
		}
	}
	return tracks
}
