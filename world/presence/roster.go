package presence

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/tidwall/btree"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/text"
)

// Person is a player who is online.
type Person struct {
	ID    account.ID `json:"id"`
	Name  string     `json:"name"`
	Place string     `json:"place"`
	// Playing names the game that they are busy in, or is empty.
	Playing string `json:"playing,omitempty"`
	// Addr is for admins alone.
	Addr netip.Addr `json:"addr,omitzero"`
}

// seat is one connection on one server. It never changes: a new one replaces it.
type seat struct {
	Person
	Number uint64 `json:"number"`
	server string
}

// roster is every seat on every server.
type roster struct {
	byServer map[string]map[uint64]*seat
	byPlayer map[account.ID][]*seat
	byPlace  map[string]index
	all      index
}

func newRoster() roster {
	return roster{
		byServer: map[string]map[uint64]*seat{}, byPlayer: map[account.ID][]*seat{},
		byPlace: map[string]index{}, all: newIndex(),
	}
}

func (r *roster) at(place string) index {
	here, ok := r.byPlace[place]
	if !ok {
		here = newIndex()
		r.byPlace[place] = here
	}
	return here
}

// put adds a seat, and returns the one that it replaces, if any.
func (r *roster) put(s *seat) (was *seat) {
	was = r.remove(s.server, s.Number)
	if r.byServer[s.server] == nil {
		r.byServer[s.server] = map[uint64]*seat{}
	}
	r.byServer[s.server][s.Number] = s
	r.byPlayer[s.ID] = append(r.byPlayer[s.ID], s)
	r.all.count(s, +1)
	r.at(s.Place).count(s, +1)
	return was
}

func (r *roster) remove(server string, number uint64) (was *seat) {
	if was = r.byServer[server][number]; was == nil {
		return nil
	}
	delete(r.byServer[server], number)
	deleteFrom(r.byPlayer, was.ID, was)
	r.all.count(was, -1)
	r.at(was.Place).count(was, -1)
	return was
}

func (r *roster) removeServer(server string) {
	for number := range r.byServer[server] {
		r.remove(server, number)
	}
	delete(r.byServer, server)
}

func deleteFrom[T comparable](lists map[account.ID][]T, id account.ID, item T) {
	if lists[id] = slices.DeleteFunc(lists[id], func(other T) bool { return other == item }); len(lists[id]) == 0 {
		delete(lists, id)
	}
}

// person describes a player by their latest connection, preferring one that is
// free to be challenged.
func (r *roster) person(id account.ID) (Person, bool) {
	seats := r.byPlayer[id]
	if len(seats) == 0 {
		return Person{}, false
	}
	for _, s := range slices.Backward(seats) {
		if s.Playing == "" {
			return s.Person, true
		}
	}
	return seats[len(seats)-1].Person, true
}

func (r *roster) people(ids []account.ID) []Person {
	people := make([]Person, len(ids))
	for i, id := range ids {
		people[i], _ = r.person(id)
	}
	return people
}

// index lists players by name, once each however many seats they have.
type index struct{ tree *btree.BTreeG[row] }

type row struct {
	name  string // folded
	id    account.ID
	seats int
}

func newIndex() index {
	less := func(a, b row) bool { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) < 0 }
	return index{btree.NewBTreeGOptions(less, btree.Options{NoLocks: true})}
}

func (x index) len() int { return x.tree.Len() }

func (x index) count(s *seat, change int) {
	r := row{name: text.Fold(s.Name), id: s.ID}
	old, _ := x.tree.Get(r)
	if r.seats = old.seats + change; r.seats > 0 {
		x.tree.Set(r)
	} else {
		x.tree.Delete(r)
	}
}

// page returns up to limit players, from an offset.
func (x index) page(offset, limit int) (ids []account.ID) {
	first, ok := x.tree.GetAt(offset)
	if !ok {
		return nil
	}
	x.tree.Ascend(first, func(r row) bool {
		if len(ids) == limit {
			return false
		}
		ids = append(ids, r.id)
		return true
	})
	return ids
}

func (x index) find(name string) (id account.ID, found bool) {
	x.tree.Ascend(row{name: name}, func(r row) bool {
		id, found = r.id, r.name == name
		return false
	})
	if found {
		return id, true
	}
	guests, prefix := 0, name+"~"
	x.tree.Ascend(row{name: prefix}, func(r row) bool {
		if !strings.HasPrefix(r.name, prefix) {
			return false
		}
		id, guests = r.id, guests+1
		return guests < 2
	})
	return id, guests == 1
}
