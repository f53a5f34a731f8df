package world

import (
	"context"
	"errors"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/world/chat"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/moderation"
	"github.com/quadmud/quadmud/world/presence"
)

func (w *World) openCampus(unlimited bool) {
	w.Campus = presence.Open(w.Store, content.Campus(), w.Log)
	w.Chat = chat.Open(w.Store, w.Campus, unlimited)
	w.closers = append(w.closers, w.Campus.Close, w.Chat.Close)
}

func (w *World) openModeration() {
	w.Scores.OnForget(w.Content.Forget)
	w.Moderation = moderation.Open(moderation.Config{
		Store: w.Store, Accounts: w.Accounts, Scores: w.Scores, Campus: w.Campus, Chat: w.Chat, Log: w.Log,
	})
	w.closers = append(w.closers, w.Moderation.Close)
}

// FindPlayer returns whom a typed name means: the player who has it, the account
// that a guest of that name has logged in to, or else whoever online answers to it.
func (w *World) FindPlayer(ctx context.Context, name string) (account.Player, error) {
	player, err := w.Accounts.Follow(ctx, name)
	if !errors.Is(err, account.ErrNotFound) && !errors.Is(err, store.ErrUnavailable) {
		return player, err
	}
	person, online := w.Campus.Find(name)
	if !online {
		return account.Player{}, err
	}
	if player, err = w.Accounts.Get(ctx, person.ID); err == nil {
		return player, nil
	}
	return account.Player{ID: person.ID, Name: person.Name, Guest: true}, nil // no record of them can be read
}
