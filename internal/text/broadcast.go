package text

// Broadcast is output that arrives out of turn, often for many connections at
// once. It must not be changed once it has been handed to one.
type Broadcast struct {
	Lines []Line
	// Chat may be shed, oldest first, by a connection that is far behind, and
	// is held back during a timed round in plain mode.
	Chat bool
}

// Notice returns a broadcast that is never shed.
func Notice(lines ...Line) *Broadcast { return &Broadcast{Lines: lines} }
