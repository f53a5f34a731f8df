package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/world/play"
)

// listed bounds what one look at the list of matches reads.
const listed = 200

// Standings are a match as anyone may see it: no seed, answer or route. They are
// shared, and must not be changed.
type Standings struct {
	Code, Game string
	// Stage has no Content. It is zero until a map has been generated.
	Stage play.Stage
	// Generated is set for a race on a map that is made for the match.
	Generated, Rated bool
	Phase            Phase

	Host     account.ID
	HostName string
	// Hostless is set when any player may start it.
	Hostless bool
	// Invited is who was challenged, if it is a challenge.
	Invited account.ID
	// Next is the code of the rematch. Watching ends before there is one.
	Next string

	// Limit is as in [Plan].
	Limit                time.Duration
	Opened, Starts, Ends time.Time
	// Rows are best first. Before the start they are by name.
	Rows []Row

	index map[account.ID]int
}

// Row is one player's line in the standings.
type Row struct {
	Rank   int        `json:"rank"`
	Player account.ID `json:"player"`
	Name   string     `json:"name"`
	Guest  bool       `json:"guest,omitempty"`
	Score  int        `json:"score"`
	// Progress, from 0 to 100, and Summary are as in the game's Status.
	Progress int    `json:"progress"`
	Summary  string `json:"summary,omitempty"`

	Done bool `json:"done,omitempty"`
	// Left is set for a player who gave up or never played. They rank last.
	Left bool          `json:"left,omitempty"`
	Took time.Duration `json:"took,omitempty"`
	// Result is the id of the saved game.
	Result string `json:"result,omitempty"`
	// Rating is after the match. It is 0 for a player who was not rated.
	Rating       int `json:"rating,omitempty"`
	RatingChange int `json:"rating_change,omitempty"`
}

// progress is how a game under way stands.
type progress struct {
	Score   int    `json:"score,omitempty"`
	Percent int    `json:"percent,omitempty"`
	Summary string `json:"summary,omitempty"`
}

// RowOf returns a player's row, if they are in the match.
func (s *Standings) RowOf(player account.ID) (Row, bool) {
	i, found := s.index[player]
	if !found {
		return Row{}, false
	}
	return s.Rows[i], true
}

func rowOf(player account.ID, s *seat, p progress) Row {
	row := Row{Player: player, Name: s.Name, Guest: s.Guest, Score: p.Score, Progress: p.Percent, Summary: cmp.Or(p.Summary, "ready")}
	if f := s.finish; f != nil {
		row.Done, row.Left, row.Score, row.Took, row.Result, row.Summary = true, f.Left, f.Score, f.Took, f.Result, "left"
		if !f.Left {
			row.Progress, row.Summary = 100, "finished"
		}
	}
	return row
}

// ranked sorts rows by score and then by time taken, and numbers them.
func ranked(rows []Row) []Row {
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(byMerit(a, b), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Name, b.Name))
	})
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && byMerit(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}

func byMerit(a, b Row) int {
	if a.Left || b.Left {
		return falseFirst(a.Left, b.Left)
	}
	return cmp.Or(cmp.Compare(b.Score, a.Score), falseFirst(b.Done, a.Done), cmp.Compare(b.Progress, a.Progress), cmp.Compare(a.Took, b.Took))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

func (m *record) standings(seats map[account.ID]*seat, live map[account.ID]progress) Standings {
	s := Standings{
		Code: m.Code, Game: m.Game, Stage: m.Stage, Generated: m.Generated, Rated: m.Rated, Phase: m.Phase,
		Host: m.Host, HostName: m.HostName, Hostless: m.Hostless, Invited: m.Invited, Next: m.Next,
		Limit: m.Limit, Opened: m.Opened, Starts: m.Starts, Ends: m.Ends, Rows: m.Table,
	}
	if m.Phase == closing || m.Phase == scored {
		s.Phase = Running
	}
	if m.Phase != Over {
		s.Rows = make([]Row, 0, len(seats))
		for player, seat := range seats {
			s.Rows = append(s.Rows, rowOf(player, seat, live[player]))
		}
		ranked(s.Rows)
	}
	s.index = make(map[account.ID]int, len(s.Rows))
	for i, row := range s.Rows {
		s.index[row.Player] = i
	}
	return s
}

// Standings returns a match as it stands, or refuses a code that has none. It has
// the progress of running games only while someone on this server watches.
func (d *Desk) Standings(ctx context.Context, code string) (Standings, error) {
	m, err := find(ctx, d.store, code)
	if err != nil {
		return Standings{}, err
	}
	return d.standingsOf(ctx, m)
}

func (d *Desk) standingsOf(ctx context.Context, m *record) (Standings, error) {
	if m.Phase.Ended() {
		return m.standings(nil, nil), nil
	}
	seats, err := d.seats(ctx, m.ID)
	return m.standings(seats, d.room(m.ID).progress()), err
}

// List returns up to limit matches that are open to anyone, those yet to start
// first, and then the newest. A challenge to the player comes before them all.
func (d *Desk) List(ctx context.Context, player account.Player, limit int) ([]Standings, error) {
	due, err := d.store.Range(ctx, dueSet, 0, listed)
	if err != nil {
		return nil, err
	}
	invitation, err := pointedAt(ctx, d.store, inviteKey(player.ID))
	if err != nil {
		return nil, err
	}
	keys := []string{recordKey(invitation)}
	for _, entry := range due.Entries {
		if entry.Member != invitation {
			keys = append(keys, recordKey(entry.Member))
		}
	}
	values, err := d.store.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	var matches []*record
	for i, value := range values {
		m, err := store.Decode[record](keys[i], value)
		if err != nil {
			return nil, err
		}
		if m != nil && !m.Phase.Ended() && m.isOpenTo(player) {
			matches = append(matches, m)
		}
	}
	slices.SortFunc(matches, func(a, b *record) int {
		return cmp.Or(falseFirst(a.Phase != Gathering, b.Phase != Gathering), falseFirst(a.Invited == "", b.Invited == ""), b.Opened.Compare(a.Opened))
	})
	list := make([]Standings, min(len(matches), limit))
	for i := range list {
		if list[i], err = d.standingsOf(ctx, matches[i]); err != nil {
			return nil, err
		}
	}
	return list, nil
}
