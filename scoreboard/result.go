// Package scoreboard keeps results and the boards that are derived from them.
// It knows the names of games and boards, and nothing of their rules.
package scoreboard

import (
	"encoding/json"
	"time"

	"github.com/quadmud/quadmud/internal/account"
)

// Result is a finished game.
type Result struct {
	// ID is made when the game begins. Saving an ID twice counts once.
	ID     string     `json:"id"`
	Player account.ID `json:"player,omitempty"`
	// Name is the player's name at the time, or an imported entry's.
	Name string `json:"name"`

	Game    string `json:"game"`
	Content string `json:"content,omitempty"`
	// Board is where it competes as a best: race/MAP, jumble/GROUP, balloon or
	// daily/DATE. It is empty for a game on content that has no board.
	Board string `json:"board,omitempty"`
	Event Event  `json:"event,omitzero"`

	Score int `json:"score"`
	// Points is what the score is worth on the global board, if it is a best.
	Points      int    `json:"points,omitempty"`
	Outcome     string `json:"outcome"`
	SecondsLeft *int   `json:"seconds_left,omitempty"`

	// Began and Ended are by the store's clock, and Took by the player's server's.
	Began time.Time     `json:"began"`
	Ended time.Time     `json:"ended"`
	Took  time.Duration `json:"took,omitempty"`
	// Hasty marks a game played faster than a person can type.
	Hasty bool `json:"hasty,omitempty"`

	// Tape is the recording that replays it. It holds the seed, so it never
	// reaches a client.
	Tape json.RawMessage `json:"tape,omitempty"`
}

// Event is the occasion that a game was played for. The zero Event is an
// ordinary game. A result with an event counts only for whoever began it.
type Event struct {
	Kind EventKind `json:"kind"`
	ID   string    `json:"id"`
}

// EventKind is a kind of occasion.
type EventKind string

// The kinds of occasion.
const (
	Daily   EventKind = "daily"
	Match   EventKind = "match"
	Contest EventKind = "contest"
)
