package world

import (
	"context"
	"slices"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/daily"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/match"
	"github.com/quadmud/quadmud/world/play"
)

func (w *World) openGames() {
	w.Play = play.Open(play.Config{Store: w.Store, Scores: w.Scores, Library: w.Content, Games: w.Games, Log: w.Log})
	w.Daily = daily.Open(w.Store, w.Content, w.Play)
	w.Matches = match.Open(match.Config{
		Store: w.Store, Accounts: w.Accounts, Scores: w.Scores, Ratings: w.Ratings, Library: w.Content, Hall: w.Play, Log: w.Log,
		Online: func(player account.ID) bool {
			_, online := w.Campus.Get(player)
			return online
		},
	})
	w.closers = append(w.closers, w.Matches.Close)
}

// start begins the background work. It comes last, so that every result that it
// saves meets every hook.
func (w *World) start() {
	w.Scores.Start()
	w.Play.Start()
	w.closers = append(w.closers, w.Play.Close)
	w.Contests.Start()
	w.closers = append(w.closers, w.Contests.Close)
}

// Stage returns what anyone may play a game on under a name. With no name it is
// the game's usual content, or else the first that there is.
func (w *World) Stage(ctx context.Context, g game.Game, name string) (play.Stage, error) {
	info := g.Info()
	switch {
	case info.Shelf == "" && name != "":
		return play.Stage{}, refusal.Usage("%s is not played on a map or on words, so leave that out.", info.Name)
	case info.Shelf == "":
		return play.BareStage(g), nil
	case name == "":
		listings, err := w.Content.List(ctx, info.Shelf)
		if err != nil {
			return play.Stage{}, err
		}
		if len(listings) == 0 {
			return play.Stage{}, refusal.New("There is nothing to play %s on. An admin can load something with `admin %s load`.", info.Name, string(info.Shelf))
		}
		usual := slices.IndexFunc(listings, func(l content.Listing) bool { return l.Name == info.DefaultContent })
		name = listings[max(usual, 0)].Name
	}
	edition, err := w.Content.Current(ctx, info.Shelf, name)
	if err != nil {
		return play.Stage{}, err
	}
	return play.Stage{
		Name: edition.Name, Version: edition.Version, Content: edition.Content,
		Board: edition.Board(info.Name), Earns: edition.EarnsPoints(),
	}, nil
}
