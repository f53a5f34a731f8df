// Package account keeps players: their names, keys, passwords, settings and
// bans. It knows nothing of games or connections.
package account

import "github.com/quadmud/quadmud/internal/text"

// ID identifies a player for good, whatever their name becomes.
type ID string

// Player is a snapshot of an account or a guest. A change makes a new one.
type Player struct {
	ID          ID               `json:"id"`
	Name        string           `json:"name"`
	Guest       bool             `json:"guest,omitempty"`
	Preferences text.Preferences `json:"preferences,omitzero"`
}
