// Package admin holds the commands that need an admin key. The table checks the
// key; a command that waits for a file checks it again afterwards.
package admin

import (
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
)

// Features returns the package's commands, in the order that help lists them.
func Features(w *world.World) []command.Feature {
	return []command.Feature{
		welcomeFeature(),
		scoresFeature(w),
		contestFeature(w),
		contentFeature(w),
		moderationFeature(w),
		backupFeature(w),
	}
}
