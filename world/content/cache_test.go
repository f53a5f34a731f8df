package content

import (
	"strconv"
	"testing"

	"github.com/quadmud/quadmud/world/game"
)

func TestCacheDropsTheLeastRecentThatIsNotPinned(t *testing.T) {
	at := func(i int) address { return address{game.Maps, strconv.Itoa(i)} }
	var c cache
	c.pin(map[address]bool{at(0): true})
	for i := range 6 {
		c.put(at(i), Campus(), cacheBudget/4)
		c.lookUp(at(1))
	}
	for i, want := range []bool{true, true, false, false, true, true} {
		if held := c.lookUp(at(i)) != nil; held != want {
			t.Errorf("content %d held: %t", i, held)
		}
	}
}
