package admin

import (
	"log/slog"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
)

// nameOf is what an admin is logged as. One who has chosen no name is "admin",
// which no player can be, and not the guest-NNNN that their account is called.
func nameOf(admin command.Visitor) string {
	if admin.Player().Unnamed() {
		return "admin"
	}
	return admin.Player().Name
}

// logOf returns the log for what an admin does, which says who they are.
func logOf(w *world.World, admin command.Visitor) *slog.Logger {
	return w.Log.With("by", nameOf(admin), "key", account.Key{Public: admin.Link().Key}.Fingerprint())
}
