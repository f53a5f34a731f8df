package world

import (
	"path/filepath"

	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/scoreboard/rating"
)

func (w *World) openScores(dataDir string) (err error) {
	config := scoreboard.Config{Store: w.Store, Accounts: w.Accounts, Log: w.Log}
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
