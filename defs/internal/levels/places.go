package levels

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxPlaces is the most places that a level may name.
const maxPlaces = 1024

// startName is that of the place where characters start.
const startName = "start"

// Place is a named spot.
type Place struct {
	Name     string
	Position geom.Vec3
	Yaw      float64
}

// places reads a level's places, and puts the start first.
func (r *reader) places(n *doc.Node) (places []Place) {
	entries := r.problems.Entries(n, "places")
	if len(entries) > maxPlaces {
		r.problems.At(entries[maxPlaces].Pos, "the level has more than %d places; name fewer", maxPlaces)
		return nil
	}
	for _, e := range entries {
		n := e.Value
		if n.Kind == doc.List {
			n = n.Wrap("position")
		}
		f := placeKeys.Read(r.problems, n, "the place "+spelling.Quote(e.Key))
		places = append(places, Place{e.Key, f.Vector("position"), f.Number("yaw")})
	}
	if i := spelling.Match(startName, spelling.Names(places, func(p Place) string { return p.Name })); i > 0 {
		places = slices.Concat(places[i:i+1], places[:i], places[i+1:])
	}
	return places
}
