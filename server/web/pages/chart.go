package pages

import (
	"fmt"
	"strings"
	"time"

	"github.com/quadmud/quadmud/scoreboard"
)

// chart is points over time, in a square of 100 that the page stretches.
type chart struct {
	// Line is an SVG path of steps, since points change all at once.
	Line string
	Dots []dot
	// Top and Middle label the scale, and From and To the times.
	Top, Middle int
	From, To    string
}

type dot struct {
	X, Y  string
	Label string
}

// plot returns nil if there is nothing to draw.
func plot(samples []scoreboard.Sample) *chart {
	if len(samples) == 0 {
		return nil
	}
	const margin, scaleStep = 4.0, 200
	first, last := samples[0].At.UTC(), samples[len(samples)-1].At.UTC()
	form := "Jan 2, 2006"
	if last.Sub(first) < 48*time.Hour {
		form = "Jan 2, 15:04 MST"
	}
	c := &chart{Top: scaleStep, From: first.Format(form), To: last.Format(form)}
	for _, sample := range samples {
		c.Top = max(c.Top, (sample.Points/scaleStep+1)*scaleStep)
	}
	c.Middle = c.Top / 2

	var line strings.Builder
	line.WriteString("M0 100")
	for _, sample := range samples {
		along := 0.5
		if last.After(first) {
			along = float64(sample.At.Sub(first)) / float64(last.Sub(first))
		}
		d := dot{
			X:     fmt.Sprintf("%.1f", margin+along*(100-2*margin)),
			Y:     fmt.Sprintf("%.1f", 100-100*float64(sample.Points)/float64(c.Top)),
			Label: fmt.Sprintf("%d on %s", sample.Points, sample.At.UTC().Format(form)),
		}
		line.WriteString("H" + d.X + "V" + d.Y)
		c.Dots = append(c.Dots, d)
	}
	c.Line = line.String() + "H100"
	return c
}
