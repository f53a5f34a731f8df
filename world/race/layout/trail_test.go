package layout

import (
	"strings"
	"testing"
)

func TestATrailFollowsDrawnRoutes(t *testing.T) {
	m := campus(t)
	p := New(m)
	svg, moves := string(p.SVG()), strings.Split(strings.TrimPrefix(p.Trail(m.Best.Route), "M"), "L")
	if len(moves) != len(m.Best.Route)-1 {
		t.Fatalf("%d moves for a route through %d places", len(moves), len(m.Best.Route))
	}
	for _, move := range moves {
		// A route's line leaves from the first point, and its arrow's tip is the last.
		figures := strings.Fields(strings.ReplaceAll(move, "C", " "))
		from, to := strings.Join(figures[:2], " "), strings.Join(figures[len(figures)-2:], " ")
		if !strings.Contains(svg, `d="M`+from+"C") || !strings.Contains(svg, `d="M`+to+"l") {
			t.Errorf("no route is drawn along %s", move)
		}
	}
	if trail := p.Trail([]int{m.Goal, m.Start}); trail != "" {
		t.Errorf("a move with no route has the trail %s", trail)
	}
}
