package race

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func BenchmarkReadMap(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		m, err := NewMap(randomPlaces(rand.New(rand.NewPCG(1, 3)), count, 5))
		if err != nil {
			b.Fatal(err)
		}
		good := string(m.Export())
		for _, c := range []struct{ name, data string }{{"good", good}, {"typos", strings.ReplaceAll(good, "\tHall", "\tHlal")}} {
			b.Run(fmt.Sprintf("%s/places=%d", c.name, count), func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(len(c.data)))
				for b.Loop() {
					if _, _, err := ReadMap(fileOf(b, "map", c.data), nil); (err == nil) != (c.name == "good") {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
