package rating

import "math"

// initial is the rating of a player who has none.
const initial = 1200

const (
	// swing is the most that a match of any size can move a rating.
	swing = 32
	// scale is the lead in rating at which a player is expected to win ten to one.
	scale = 400
)

// contender is a player in a match, as the arithmetic sees them.
type contender struct{ rating, place int }

// elo returns the change to the rating of field[i], who is compared with each
// opponent that counts, and how many did. Dividing by the size of the field
// makes a crowd weigh as much as one rival, and keeps each pair's gain and loss equal.
func elo(field []contender, i int, counts func(opponent int) bool) (change, opponents int) {
	surprise := 0.0
	for j, other := range field {
		if j == i || !counts(j) {
			continue
		}
		opponents++
		surprise -= 1 / (1 + math.Pow(10, float64(other.rating-field[i].rating)/scale))
		switch {
		case field[i].place < other.place:
			surprise++
		case field[i].place == other.place:
			surprise += 0.5
		}
	}
	if opponents == 0 {
		return 0, 0
	}
	return int(math.Round(swing * surprise / float64(len(field)-1))), opponents
}
