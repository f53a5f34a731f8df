package world

import "github.com/quadmud/quadmud/world/play"

func (w *World) openGames() {
	w.Play = play.Open(play.Config{Store: w.Store, Scores: w.Scores, Library: w.Content, Games: w.Games, Log: w.Log})
}

// start begins the background work. It comes last, so that every result that it
// saves meets every hook.
func (w *World) start() {
	w.Scores.Start()
	w.Play.Start()
	w.closers = append(w.closers, w.Play.Close)
}
