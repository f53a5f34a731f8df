package admin

import (
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
)

// welcomeFeature tells an admin that they are one, and on their first visit what to try.
func welcomeFeature() command.Feature {
	return command.Feature{Greet: func(v command.Visitor) {
		if !v.Admin() {
			return
		}
		v.Print(text.Linef("%s `help admin` lists all that you can do.", text.Good.Of("You are an admin.")))
		if v.Link().First {
			v.Print(
				text.Linef("  To paste in a word list: `admin words load unit1`").Hanging(4),
				text.Linef("  To hold a contest: `admin contest start quiz race/campus --for 10m`").Hanging(4),
				text.Line{},
			)
		}
	}}
}
