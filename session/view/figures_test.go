package view_test

import (
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/view"
)

func TestFigures(t *testing.T) {
	noon := time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC)
	tokyo := text.Screen{Zone: time.FixedZone("JST", 9*3600)}
	ascii := text.Screen{Terminal: true, ASCII: true}
	for _, c := range [][2]string{
		{view.Time(noon, tokyo), "2026-03-09 21:00"},
		{view.Clock(noon, text.Screen{}), "12:00 UTC"},
		{view.Ago(noon, noon.Add(61*time.Minute)), "1 hour ago"},
		{view.Duration(4240 * time.Millisecond), "4.2s"},
		{view.Duration(59990 * time.Millisecond), "1m"},
		{view.Duration(185 * time.Second), "3m 05s"},
		{view.Duration(52 * time.Hour), "2d 4h"},
		{view.Duration(-time.Second), "0s"},
		{view.Ordinal(1) + view.Ordinal(12) + view.Ordinal(23) + view.Ordinal(111), "1st12th23rd111th"},
		{view.Bar(1, 1000, 4, ascii) + view.Bar(999, 1000, 4, ascii) + view.Bar(-5, 0, 4, ascii), "#---###-----"},
		{view.Bar(1, 4, 10, text.Screen{}), "25%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
