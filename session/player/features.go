// Package player holds the commands that anyone may use.
package player

import (
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
)

// Features returns the package's commands, in the order that help lists them.
func Features(w *world.World) []command.Feature {
	return []command.Feature{
		campusFeature(w),
		gamesFeature(w),
		matchFeature(w),
		contestFeature(w),
		accountFeature(w),
		scoresFeature(w),
		contentFeature(w),
		greetingFeature(w),
	}
}
