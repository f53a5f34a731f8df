package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/race"
	"github.com/quadmud/quadmud/world/race/layout"
)

func (c *checker) mapCommand() *cobra.Command {
	var dot, svg bool
	cmd := &cobra.Command{
		Use:   "map MAP [EVENTS]",
		Short: "Check a map and its events, and show par and the best route",
		Example: `  quadmud check map north.map events.csv
  quadmud check map north.map --svg > north.svg
  quadmud check map north.map --dot | dot -Tpng > north.png`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if dot && svg || c.json && (dot || svg) {
				return usagef("choose one of --json, --dot and --svg")
			}
			if len(args) == 2 && args[0] == "-" && args[1] == "-" {
				return usagef("only one file can be standard input; put a line --- between the map and its events")
			}
			var files [2]*textfile.File
			for i, path := range args {
				if files[i], err = c.open(cmd, path); err != nil {
					return err
				}
			}
			m, warnings, err := race.ReadMap(files[0], files[1])
			switch {
			case err != nil:
				return err
			case dot:
				return printChecked(cmd, layout.DOT(m), warnings)
			case svg:
				return printChecked(cmd, layout.SVG(m), warnings)
			case c.json:
				return printJSON(cmd, summarize(m, warnings))
			}
			s := summarize(m, warnings)
			holds := text.Count(s.Places, "place") + ", " + text.Count(s.Routes, "route") + ", " + text.Count(s.Events, "event")
			return printChecked(cmd, []byte(verdict(files[0], holds, warnings)+s.details()), warnings)
		},
	}
	cmd.Flags().BoolVar(&dot, "dot", false, "print the map for Graphviz to draw")
	cmd.Flags().BoolVar(&svg, "svg", false, "print the map as an SVG picture")
	return cmd
}

type mapSummary struct {
	Start  string `json:"start"`
	Goal   string `json:"goal"`
	Places int    `json:"places"`
	Routes int    `json:"routes"`
	Events int    `json:"events"`
	Par    int    `json:"par"`
	Best   struct {
		Charisma int      `json:"charisma"`
		Stealth  int      `json:"stealth"`
		Route    []string `json:"route"`
	} `json:"best"`
	// Impassable are the places whose event no build can pass.
	Impassable []string `json:"impassable"`
	Warnings   []string `json:"warnings"`
}

func summarize(m *race.Map, warnings []textfile.Problem) mapSummary {
	s := mapSummary{
		Start: m.Places[m.Start].Name, Goal: m.Places[m.Goal].Name,
		Places: len(m.Places), Routes: m.RouteCount(), Events: m.EventCount(), Par: m.Par,
		Impassable: []string{}, Warnings: textfile.Sentences(warnings),
	}
	s.Best.Charisma, s.Best.Stealth = m.Best.Build.Charisma(), m.Best.Build.Stealth()
	for _, at := range m.Best.Route {
		s.Best.Route = append(s.Best.Route, m.Places[at].Name)
	}
	for _, place := range m.Places {
		if place.Event != nil && !place.Event.Passable() {
			s.Impassable = append(s.Impassable, place.Name)
		}
	}
	return s
}

func (s mapSummary) details() string {
	build := fmt.Sprintf("charisma %d, stealth %d", s.Best.Charisma, s.Best.Stealth)
	if s.Events == 0 {
		build = "any, as there are no events"
	}
	details := fmt.Sprintf("  Start:       %s\n  Goal:        %s\n  Par:         %s\n  Best build:  %s\n  Best route:  %s\n",
		s.Start, s.Goal, text.Count(s.Par, "second"), build, abridge(s.Best.Route, " -> "))
	if len(s.Impassable) > 0 {
		details += fmt.Sprintf("  No build can pass %s (charisma and stealth add up to %d): %s\n",
			text.Count(len(s.Impassable), "event"), race.StatPoints, abridge(s.Impassable, "; "))
	}
	return details
}

// abridge joins names, leaving the middle of a long list to --json.
func abridge(names []string, between string) string {
	const ends = 20
	if len(names) <= 2*ends+1 {
		return strings.Join(names, between)
	}
	return fmt.Sprintf("%s%s(%d more)%s%s", strings.Join(names[:ends], between), between,
		len(names)-2*ends, between, strings.Join(names[len(names)-ends:], between))
}
