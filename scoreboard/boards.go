package scoreboard

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
)

// Limits on the entries in one page.
const (
	DefaultLimit = 10
	MaxLimit     = 10_000
)

// nameless stands for a player whose account has gone while their entries remain.
const nameless = "(gone)"

// ErrFrozen refuses the standings of a frozen contest.
var ErrFrozen = errors.New("the standings are hidden until the contest ends")

// Entry is a row of a board. Its JSON is what anyone may see.
type Entry struct {
	Rank  int       `json:"rank"`
	Name  string    `json:"name"`
	Score int       `json:"score"`
	At    time.Time `json:"at"`
	// Content is filled in for a game's list of scores.
	Content string `json:"content,omitempty"`

	// Player is empty for an imported entry.
	Player account.ID `json:"-"`
	// Result is the id of the result, in a list and from Best and Above.
	Result string `json:"-"`
	// Hasty is filled in for a list.
	Hasty bool `json:"-"`
}

// Page is a run of a board's entries, best first.
type Page struct {
	Board string `json:"board"`
	// Entries is never nil.
	Entries []Entry `json:"entries"`
	// Offset counts the entries above the page, and Total those on the board.
	Offset int `json:"offset"`
	Total  int `json:"total"`
}

// Query asks for a page of a board.
type Query struct {
	Board  string
	Offset int
	// Limit is DefaultLimit if it is 0.
	Limit int
	// Around centres the page on a player, if they are on the board.
	Around account.ID
	// Admin sees the standings of a frozen contest.
	Admin bool
}

// Top returns a page of a board. A board that nobody has played is empty.
func (s *Scoreboard) Top(ctx context.Context, q Query) (Page, error) {
	limit, offset := min(cmp.Or(max(q.Limit, 0), DefaultLimit), MaxLimit), max(q.Offset, 0)
	if q.Around != "" {
		at, err := s.locate(ctx, q.Around, q.Board)
		if err != nil {
			return Page{}, err
		}
		if at.Found {
			offset = max(min(at.Offset-limit/2, at.Total-limit), 0)
		}
	}
	run, err := s.store.Range(ctx, SetName(q.Board), offset, limit)
	if err != nil {
		return Page{}, err
	}
	// Checked after the read, so that nothing saved since a freeze can be in it.
	if err := s.checkVeil(ctx, q); err != nil {
		return Page{}, err
	}
	page := Page{Board: q.Board, Entries: ranked(run, offset), Offset: offset, Total: run.Total}
	if isList(q.Board) {
		if err := s.detail(ctx, page.Entries); err != nil {
			return Page{}, err
		}
	}
	entries := make([]*Entry, len(page.Entries))
	for i := range entries {
		entries[i] = &page.Entries[i]
	}
	return page, s.name(ctx, entries)
}

// Scores returns a page of every result of a game.
func (s *Scoreboard) Scores(ctx context.Context, game string, offset, limit int) (Page, error) {
	page, err := s.Top(ctx, Query{Board: ScoreLists + game, Offset: offset, Limit: limit})
	page.Board = game
	return page, err
}

// TopFive returns a game's five best results, imported ones among them.
func (s *Scoreboard) TopFive(ctx context.Context, game string) ([]Entry, error) {
	page, err := s.Scores(ctx, game, 0, topFive)
	return page.Entries, err
}

// Boards returns the sorted names of the boards that have entries and begin
// with prefix.
func (s *Scoreboard) Boards(ctx context.Context, prefix string) ([]string, error) {
	boards, err := s.store.Sets(ctx, SetName(prefix))
	for i, set := range boards {
		boards[i] = strings.TrimPrefix(set, setPrefix)
	}
	return boards, err
}

// Size counts a board's entries.
func (s *Scoreboard) Size(ctx context.Context, board string) (int, error) {
	run, err := s.store.Range(ctx, SetName(board), 0, 1)
	return run.Total, err
}

// Best returns a player's entry on a game's board, or nil if they have none.
func (s *Scoreboard) Best(ctx context.Context, player account.ID, board string) (*Entry, error) {
	best, err := loadStanding(ctx, s.store, player, board)
	if err != nil || len(best) == 0 {
		return nil, err
	}
	mine := best.entry(player, board)
	at, err := s.store.Locate(ctx, SetName(board), mine)
	if err != nil {
		return nil, err
	}
	entry := parseEntry(mine)
	entry.Rank, entry.Result = at.Higher+1, best[0].Result
	return &entry, s.name(ctx, []*Entry{&entry})
}

// Above returns the entry just above a player on a game's board, or nil. For a
// player who has yet to score there, it is the lowest entry that has.
func (s *Scoreboard) Above(ctx context.Context, player account.ID, board string) (*Entry, error) {
	best, err := loadStanding(ctx, s.store, player, board)
	if err != nil {
		return nil, err
	}
	at, err := s.store.Locate(ctx, SetName(board), best.entry(player, board))
	if err != nil {
		return nil, err
	}
	above := at.Higher
	if at.Found && best.score(board) > 0 {
		above = at.Offset
	}
	if above == 0 {
		return nil, nil
	}
	entry, err := s.entryAt(ctx, board, above-1)
	if entry == nil {
		return nil, err
	}
	return s.Best(ctx, entry.Player, board)
}

// Marks returns, for each player, the results that make up their entry on a
// contest's board. It ignores a freeze: it is for admins, and a player's own.
func (s *Scoreboard) Marks(ctx context.Context, contest string, players ...account.ID) ([][]Mark, error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = standingKey(player, ContestBoards+contest)
	}
	values, err := s.store.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	marks := make([][]Mark, len(players))
	for i, value := range values {
		found, err := store.Decode[standing](keys[i], value)
		if err != nil {
			return nil, err
		}
		if found != nil {
			marks[i] = *found
		}
	}
	return marks, nil
}

// locate finds a player on a board.
func (s *Scoreboard) locate(ctx context.Context, player account.ID, board string) (store.Position, error) {
	entry, err := s.entryOf(ctx, player, board)
	if err != nil || entry.Member == "" {
		return store.Position{}, err
	}
	return s.store.Locate(ctx, SetName(board), entry)
}

func (s *Scoreboard) entryOf(ctx context.Context, player account.ID, board string) (store.Entry, error) {
	if game, ok := strings.CutPrefix(board, RatingBoards); ok && s.ratings != nil {
		return s.ratings.Entry(ctx, player, game)
	}
	best, err := loadStanding(ctx, s.store, player, board)
	return best.entry(player, board), err
}

// entryAt returns the unnamed entry at an offset, or nil.
func (s *Scoreboard) entryAt(ctx context.Context, board string, offset int) (*Entry, error) {
	run, err := s.store.Range(ctx, SetName(board), offset, 1)
	if err != nil || len(run.Entries) == 0 {
		return nil, err
	}
	return &ranked(run, offset)[0], nil
}

// ranked gives the entries of a run their shared ranks.
func ranked(run store.Page, offset int) []Entry {
	entries := make([]Entry, len(run.Entries))
	rank := run.Higher + 1
	for i, member := range run.Entries {
		if i > 0 && member.Score != run.Entries[i-1].Score {
			rank = offset + i + 1
		}
		entries[i] = parseEntry(member)
		entries[i].Rank = rank
	}
	return entries
}

// detail fills in what the entries of a list take from their results.
func (s *Scoreboard) detail(ctx context.Context, entries []Entry) error {
	ids := make([]string, len(entries))
	for i := range entries {
		ids[i] = entries[i].Result
	}
	results, err := loadResults(ctx, s.store, ids...)
	for i, r := range results {
		if r != nil {
			entries[i].Name, entries[i].Content, entries[i].Hasty = r.Name, r.Content, r.Hasty
		}
	}
	return err
}

// name gives entries their players' present names.
func (s *Scoreboard) name(ctx context.Context, entries []*Entry) error {
	players := make([]account.ID, len(entries))
	for i, entry := range entries {
		players[i] = entry.Player
	}
	names, err := s.names(ctx, players)
	for _, entry := range entries {
		entry.Name = cmp.Or(names[entry.Player], entry.Name, nameless)
	}
	return err
}
