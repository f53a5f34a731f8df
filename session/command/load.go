package command

import (
	"errors"
	"io"

	"github.com/quadmud/quadmud/internal/refusal"
)

// DryRun is the flag of a command that can say what it would change.
var DryRun = Flag{Name: "dry-run", Help: "say what would change, and change nothing"}

// Hidden is the flag of a command that makes content.
var Hidden = Flag{Name: "hidden", Help: "keep it out of sight, for a contest"}

// LoadFlags are the flags of every command that loads a map, events or words.
var LoadFlags = []Flag{
	DryRun,
	{Name: "encoding", Value: "NAME", Help: "the file's encoding, if the guess is wrong"},
	Hidden,
	Yes,
}

// incoming is a file on its way from a visitor. If it breaks off, that is no
// fault of the server's, to be logged.
type incoming struct{ io.Reader }

func (in incoming) Read(p []byte) (int, error) {
	n, err := in.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = refusal.New("The file did not arrive whole, so nothing was loaded. Send all of it again.")
	}
	return n, err
}
