package text

import (
	"io/fs"
	"sync"
	"time"
)

// zones shares each zone's tables among its players. Only real zones enter it.
var zones sync.Map

// Zone returns the time zone with a name such as Europe/Paris, or nil.
func Zone(name string) *time.Location {
	// A name is opened as a file, so Europe/./Paris and endless others would
	// load too. Local is the server's own zone.
	if !fs.ValidPath(name) || name == "Local" {
		return nil
	}
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	zones.Store(name, zone)
	return zone
}
