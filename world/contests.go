package world

import "github.com/quadmud/quadmud/world/contest"

func (w *World) openContests() {
	w.Contests = contest.Open(contest.Config{
		Store: w.Store, Accounts: w.Accounts, Scores: w.Scores, Library: w.Content, Hall: w.Play,
		Log: w.Log, Announce: w.Campus.Announce,
	})
}
