package match

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/play"
)

const finishSuffix = ":finish"

func seatPrefix(id string) string                   { return "match:seat:" + id + ":" }
func seatKey(id string, player account.ID) string   { return seatPrefix(id) + string(player) }
func finishKey(id string, player account.ID) string { return seatKey(id, player) + finishSuffix }

// chairKey is one of MaxPlayers records. They cap a match without a counter
// that a whole lecture hall would fight over.
func chairKey(id string, chair int) string { return "match:chair:" + id + ":" + strconv.Itoa(chair) }

// seat is a player's place in a match.
type seat struct {
	Name  string `json:"name"`
	Guest bool   `json:"guest,omitempty"`
	Chair int    `json:"chair"`
	// Ticket names the connection that joined last, which alone may leave.
	Ticket string `json:"ticket"`
	Begun  bool   `json:"begun,omitempty"`
	// Bound is set if it was joined again after the start. A second connection
	// must not be a way out of a match that is going badly.
	Bound bool `json:"bound,omitempty"`

	finish *finish
}

// finish is how a seat's game ended. It is written in the result's batch, without
// reading anything, so that players who finish together do not wait for each other.
type finish struct {
	Result string        `json:"result,omitempty"`
	Score  int           `json:"score"`
	Took   time.Duration `json:"took"`
	Left   bool          `json:"left,omitempty"`
}

func recordFinish(_ context.Context, tx *store.Tx, r *scoreboard.Result) error {
	if r.Event.Kind == scoreboard.Match {
		f := finish{Result: r.ID, Score: r.Score, Took: r.Took, Left: r.Outcome == string(game.GaveUp)}
		tx.PutFor(finishKey(r.Event.ID, r.Player), store.Encode(f), seatsFor)
	}
	return nil
}

func (d *Desk) seats(ctx context.Context, id string) (map[account.ID]*seat, error) {
	seats := map[account.ID]*seat{}
	for record, err := range store.All(ctx, d.store, seatPrefix(id)) {
		if err != nil {
			return nil, err
		}
		name, finished := strings.CutSuffix(strings.TrimPrefix(record.Key, seatPrefix(id)), finishSuffix)
		if player := account.ID(name); !finished {
			seats[player], err = store.Decode[seat](record.Key, record.Value)
		} else if s := seats[player]; s != nil { // a seat sorts before its finish
			s.finish, err = store.Decode[finish](record.Key, record.Value)
		}
		if err != nil {
			return nil, err
		}
	}
	return seats, nil
}

// Ticket is one connection's claim on a seat.
type Ticket struct {
	// Match is as it was joined, without its rows.
	Match Standings

	desk     *Desk
	id, code string
	player   account.ID
	secret   string
}

// Join seats a player. Joining again before their game has begun moves the seat
// to the new ticket.
func (d *Desk) Join(ctx context.Context, code string, player account.Player) (*Ticket, error) {
	t := &Ticket{desk: d, player: player.ID, secret: rand.Text()[:10]}
	m, err := d.update(ctx, code, func(tx *store.Tx, m *record) error {
		if m.Phase != Gathering && (m.Phase != Running || !d.store.Now().Before(m.Ends)) {
			return m.endedRefusal()
		}
		s, err := loadSeat(ctx, tx, m, player.ID)
		if err != nil {
			return err
		}
		if s == nil {
			s = &seat{}
			if s.Chair, err = freeChair(ctx, d.store, tx, m); err != nil {
				return err
			}
			tx.PutFor(chairKey(m.ID, s.Chair), store.Encode(player.ID), seatsFor)
		} else {
			s.Bound = m.Phase == Running
		}
		s.Name, s.Guest, s.Ticket = player.Name, player.Guest, t.secret
		tx.PutFor(seatKey(m.ID, player.ID), store.Encode(s), seatsFor)
		switch {
		case m.Phase == Gathering && player.ID == m.Invited:
			return d.begin(ctx, tx, m)
		case m.Hostless && player.ID == m.Host:
			m.Hostless = false
			m.put(tx, m.Due)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	t.Match, t.id, t.code = m.standings(nil, nil), m.ID, m.Code
	return t, nil
}

// loadSeat returns a seat that is yet to be played, or nil if the player has none.
func loadSeat(ctx context.Context, tx *store.Tx, m *record, player account.ID) (*seat, error) {
	values, err := tx.Get(ctx, seatKey(m.ID, player), finishKey(m.ID, player))
	if err != nil {
		return nil, err
	}
	s, err := store.Decode[seat](seatKey(m.ID, player), values[0])
	switch {
	case values[1] != nil:
		return nil, refusal.New("You have had your game in match %s. `watch %s` follows the rest.", m.Code, m.Code)
	case s != nil && s.Begun:
		return nil, refusal.New("Your game in match %s has begun. If it was cut off, `resume` goes on with it.", m.Code)
	}
	return s, err
}

func freeChair(ctx context.Context, s store.Store, tx *store.Tx, m *record) (int, error) {
	for chairs := []int{mathrand.N(MaxPlayers)}; ; chairs = mathrand.Perm(MaxPlayers) {
		keys := make([]string, len(chairs))
		for i, chair := range chairs {
			keys[i] = chairKey(m.ID, chair)
		}
		// Read outside the transaction, which depends only on the chair it takes.
		values, err := s.Get(ctx, keys...)
		if err != nil {
			return 0, err
		}
		for i, value := range values {
			if value == nil {
				tx.Require(keys[i], nil)
				return chairs[i], nil
			}
		}
		if len(chairs) == MaxPlayers {
			return 0, refusal.New("Match %s is full, with %d players. You can still `watch %s`.", m.Code, MaxPlayers, m.Code)
		}
	}
}

// Release gives the seat back, unless its game has begun. It is no loss, except
// for a seat that was taken up again after the start.
func (t *Ticket) Release(ctx context.Context) error {
	return t.withSeat(ctx, func(tx *store.Tx, s *seat) {
		if s.Bound {
			t.forfeit(tx, s)
			return
		}
		tx.Delete(seatKey(t.id, t.player))
		tx.Delete(chairKey(t.id, s.Chair))
	})
}

// Forfeit leaves a match that has started, before the game has begun. It is a loss.
func (t *Ticket) Forfeit(ctx context.Context) error { return t.withSeat(ctx, t.forfeit) }

func (t *Ticket) forfeit(tx *store.Tx, _ *seat) {
	tx.PutFor(finishKey(t.id, t.player), store.Encode(finish{Left: true}), seatsFor)
}

// withSeat changes the ticket's seat, if it still has one that is yet to be played.
func (t *Ticket) withSeat(ctx context.Context, change func(*store.Tx, *seat)) error {
	_, err := t.desk.update(ctx, t.code, func(tx *store.Tx, m *record) error {
		s, err := loadSeat(ctx, tx, m, t.player)
		if s != nil && s.Ticket == t.secret {
			change(tx, s)
		}
		return err
	})
	if _, played := refusal.From(err); played {
		return nil
	}
	return err
}

// Request returns the seat's game, once the match has started.
func (t *Ticket) Request(ctx context.Context) (play.Request, error) {
	d := t.desk
	m, err := find(ctx, d.store, t.code)
	if err != nil {
		return play.Request{}, err
	}
	g := d.config.Hall.Game(m.Game)
	if g == nil || m.Seed == nil {
		return play.Request{}, errors.New("match " + m.Code + " has no game for this server to play")
	}
	req := play.Request{Game: g, Stage: m.Stage, Seed: [32]byte(m.Seed), Event: m.event(), Until: m.Ends, Claim: t.claim}
	if shelf := g.Info().Shelf; shelf != "" {
		req.Stage.Content, err = d.config.Library.Version(ctx, shelf, m.Stage.Version)
	}
	return req, err
}

// claim uses up the seat's one game.
func (t *Ticket) claim(ctx context.Context, tx *store.Tx) error {
	if _, err := tx.Get(ctx, recordKey(t.code), seatKey(t.id, t.player), finishKey(t.id, t.player)); err != nil {
		return err
	}
	m, err := find(ctx, tx, t.code)
	if err != nil {
		return err
	}
	if m.Phase != Running && m.Phase != closing || !t.desk.store.Now().Before(m.Ends) {
		return m.endedRefusal()
	}
	s, err := loadSeat(ctx, tx, m, t.player)
	if err != nil {
		return err
	}
	if s == nil {
		return refusal.New("You left match %s on another connection. `join %s` seats you again.", m.Code, m.Code)
	}
	s.Begun = true
	tx.PutFor(seatKey(t.id, t.player), store.Encode(s), seatsFor)
	return nil
}

// HostLeft lets any player start a match that its host has left. With nobody to
// do so it is called off, unless the host may yet come back.
func (d *Desk) HostLeft(ctx context.Context, code string, host account.ID, mayReturn bool) error {
	_, err := d.update(ctx, code, func(tx *store.Tx, m *record) error {
		if m.Phase != Gathering || m.Host != host {
			return nil
		}
		seats, err := d.seats(ctx, m.ID)
		if err != nil || seats[host] != nil { // they are back already, on another connection
			return err
		}
		if m.Hostless = true; m.Invited != "" || len(seats) == 0 && !mayReturn {
			m.Phase = Cancelled
		}
		m.put(tx, m.Due)
		return nil
	})
	return err
}
