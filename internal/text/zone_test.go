package text

import (
	"testing"
	_ "time/tzdata"
)

func TestAZoneHasOneSpelling(t *testing.T) {
	if paris := Zone("Europe/Paris"); paris == nil || paris != Zone("Europe/Paris") {
		t.Errorf("Europe/Paris is %v, or is loaded twice", paris)
	}
	for _, name := range []string{"", "Local", "Mars/Olympus", "Europe//Paris", "Europe/./Paris", "./UTC", "Europe/../UTC"} {
		if zone := Zone(name); zone != nil {
			t.Errorf("%q is the zone %v", name, zone)
		}
	}
}
