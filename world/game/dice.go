package game

import (
	"math/bits"
	"math/rand/v2"
)

// Dice draws a game's random choices from its seed.
//
// ChaCha8's output is specified, but what math/rand makes of it may change with
// Go. Stored games must replay for ever, so the drawing is done here.
type Dice struct{ stream rand.ChaCha8 }

// NewDice returns the dice of a seed.
func NewDice(seed [32]byte) *Dice {
	var d Dice
	d.stream.Seed(seed)
	return &d
}

// Below returns a number from 0 to n-1. Its bias, n in 2^64, cannot be observed.
func (d *Dice) Below(n int) int {
	drawn, _ := bits.Mul64(d.stream.Uint64(), uint64(n))
	return int(drawn)
}

// Between returns a number from low to high, both included.
func (d *Dice) Between(low, high int) int { return low + d.Below(high-low+1) }

// Shuffle puts items in a random order.
func Shuffle[T any](d *Dice, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := d.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Deal returns count different numbers below n, in a random order. Its cost
// does not depend on n.
func (d *Dice) Deal(count, n int) []int {
	dealt := make([]int, count)
	moved := make(map[int]int, count) // the cards of a deck 0..n-1 that are out of place
	card := func(at int) int {
		if c, ok := moved[at]; ok {
			return c
		}
		return at
	}
	for i := range dealt {
		j := d.Between(i, n-1)
		dealt[i], moved[j] = card(j), card(i)
	}
	return dealt
}
