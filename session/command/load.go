package command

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
