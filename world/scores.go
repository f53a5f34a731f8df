package world

import (
	"path/filepath"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/scoreboard/rating"
	"github.com/quadmud/quadmud/world/presence"
)

func (w *World) openScores(dataDir string) (err error) {
	config := scoreboard.Config{Store: w.Store, Accounts: w.Accounts, Log: w.Log, Cheer: w.cheer}
	if dataDir != "" {
		config.SpoolDir = filepath.Join(dataDir, "spool")
	}
	if w.Scores, err = scoreboard.Open(config); err != nil {
		return err
	}
	w.closers = append(w.closers, w.Scores.Close)
	w.Ratings = rating.Open(w.Store, w.Scores)
	return nil
}

// cheer tells everyone of a new leader. As chat, it waits for the end of a
// screen reader's timed round.
func (w *World) cheer(u scoreboard.Upset) {
	line := text.Linef("%s takes the lead on %s with %s, beating %s's %d.",
		text.Player.Of(u.Leader.Name), text.Place.Of(u.Board), text.Strong.Int(u.Leader.Score), text.Player.Of(u.Former.Name), u.Former.Score)
	w.Campus.SendAll(presence.Message{Lines: []text.Line{line}, Chat: true})
}
