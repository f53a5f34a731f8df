package pages

import (
	"net/http"
	"strings"
	"sync"

	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/race"
	"github.com/quadmud/quadmud/world/race/layout"
)

// maxPictures is small because a picture keeps its whole map in memory.
const maxPictures = 8

// picture is a map laid out and drawn.
type picture struct {
	*layout.Picture
	svg []byte
}

// pictures are the maps drawn lately, by version.
type pictures struct {
	mu    sync.Mutex
	drawn map[string]picture
}

func (ps *pictures) of(version string, m *race.Map) picture {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, ok := ps.drawn[version]
	if !ok {
		if ps.drawn == nil || len(ps.drawn) >= maxPictures {
			ps.drawn = map[string]picture{}
		}
		p.Picture = layout.New(m)
		p.svg = p.SVG()
		ps.drawn[version] = p
	}
	return p
}

func (p picture) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; style-src "+layout.StyleSource())
	serveTagged(w, r, p.svg)
}

func (s *site) mapPicture(w http.ResponseWriter, r *http.Request) error {
	name := strings.TrimSuffix(r.PathValue("file"), ".svg")
	edition, err := s.world.Content.Browse(r.Context(), game.Maps, name)
	if content.IsNotFound(err) {
		listings, _ := s.world.Content.List(r.Context(), game.Maps) // the page can do without
		others := make([]link, len(listings))
		for i, listing := range listings {
			others[i] = link{listing.Name, "maps/" + listing.Name + ".svg"}
		}
		return missing("map", name, "These are the maps that there are.", others)
	} else if err != nil {
		return err
	}
	s.pictures.of(edition.Version, edition.Content.(*race.Map)).serve(w, r)
	return nil
}
