package levels

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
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
	return startFirst(places)
}

// addEmpties adds the places of mesh files, but for those whose names are taken.
func (r *reader) addEmpties() {
	taken := map[string]bool{}
	for _, p := range r.level.Places {
		taken[spelling.Fold(p.Name)] = true
	}
	r.level.Places = startFirst(append(r.level.Places, slices.DeleteFunc(r.empties, func(p Place) bool { return taken[spelling.Fold(p.Name)] })...))
}

// empty makes a place of a node of a mesh piece. One whose name another has is numbered.
func (r *reader) empty(d *pendingPiece, node mesh.Node) {
	forward := d.turnOf(node).Rotate(geom.Vec3{X: 1})
	p := Place{node.Name, d.transform()(node.Pose().Position).Add(geom.Vec3{Z: standingHeight}), geom.Atan2(forward.Y, forward.X)}
	switch {
	case len(r.empties) > maxPlaces:
		return
	case len(r.empties) == maxPlaces:
		r.problems.At(d.pos, "places picks more than %d empties; narrow it", maxPlaces)
	case !(geom.Box{}).Grow(world.MaxCoordinate).Contains(p.Position):
		r.problems.At(d.pos, "the place %s is over %g km from the origin; move it nearer, or check the unit", spelling.Quote(p.Name), world.MaxCoordinate/1e5)
	}
	for n := 2; r.emptyNames[spelling.Fold(p.Name)]; n++ {
		p.Name = fmt.Sprintf("%.200s %d", node.Name, n)
	}
	r.empties, r.emptyNames[spelling.Fold(p.Name)] = append(r.empties, p), true
}

func startFirst(places []Place) []Place {
	if i := spelling.Match(startName, spelling.Names(places, func(p Place) string { return p.Name })); i > 0 {
		places = slices.Concat(places[i:i+1], places[:i], places[i+1:])
	}
	return places
}
