package levels

import (
	"slices"
	"sort"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxPlaces is the most places that a level may name.
const MaxPlaces = 1024

// startName is that of the place where characters start.
const startName = "start"

// Place is a named spot.
type Place struct {
	Name     string
	Position geom.Vec3
	Yaw      float64
}

// PlaceNames lists the names of places.
func PlaceNames(places []Place) []string {
	names := make([]string, len(places))
	for i, p := range places {
		names[i] = p.Name
	}
	return names
}

// places reads a level's places, and puts the start first.
func (r *reader) places(n *doc.Node) (places []Place) {
	entries := r.problems.Entries(n, "places")
	if len(entries) > MaxPlaces {
		r.problems.At(entries[MaxPlaces].Pos, "the level has more than %d places; name fewer", MaxPlaces)
		return nil
	}
	for _, e := range entries {
		places = append(places, r.place(e.Key, e.Value))
	}
	if i := spelling.Match(startName, PlaceNames(places)); i > 0 {
		places = slices.Concat(places[i:i+1], places[:i], places[i+1:])
	}
	return places
}

func (r *reader) place(name string, n *doc.Node) Place {
	if n.Kind == doc.List {
		position, _ := spec.ReadVector(r.problems, n, placeKeys[0])
		return Place{Name: name, Position: position}
	}
	f := placeKeys.Read(r.problems, n, "the place "+spelling.Quote(name))
	return Place{name, f.Vector("position"), f.Number("yaw")}
}

const (
	// standing, in cm, is how high the centre of the usual capsule rests above a floor.
	standing = 90.15
	// nearlyLevel is the least upward part of the normal of a floor to start on.
	nearlyLevel = 0.9
	// maxTries caps the floors that are tried for room.
	maxTries = 200
)

// findStart looks for room to stand: over the origin, or else on one of the largest floors.
func findStart(w *world.World) Place {
	var view world.View
	view.Reset(w, 0)
	usual := settings.Default()
	fits := func(center geom.Vec3) bool {
		capsule := world.Capsule{Center: center, Radius: usual.CapsuleRadius, HalfHeight: usual.CapsuleHalfHeight}
		_, inBox := view.PieceAround(center, 0)
		return !inBox && len(view.Overlap(capsule, nil)) == 0
	}
	var hit world.Hit
	origin := geom.V(0, 0, standing)
	if view.Ray(origin, geom.V(0, 0, -2*standing), &hit) && fits(origin) {
		return Place{Name: startName, Position: origin}
	}
	var spots []geom.Vec3
	for _, floor := range largestFloors(w) {
		if center := floor[0].Add(floor[1]).Add(floor[2]).Scale(1.0 / 3).Add(origin); fits(center) {
			spots = append(spots, center)
		}
	}
	if len(spots) > 0 {
		return bestOutlook(w, spots)
	}
	return Place{Name: startName, Position: origin}
}

// largestFloors lists level triangles that face up and stay still, largest first.
func largestFloors(w *world.World) (floors []geom.Triangle) {
	for id, piece := range w.Pieces(0) {
		for i := 0; piece.Mesh != nil && !w.Moves(id) && i < piece.Mesh.Len(); i++ {
			t := piece.Mesh.Triangle(i)
			if len(floors) == maxTries && t.Area() <= floors[maxTries-1].Area() || t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Unit().Z < nearlyLevel {
				continue
			}
			at := sort.Search(len(floors), func(i int) bool { return floors[i].Area() < t.Area() })
			floors = slices.Insert(floors[:min(len(floors), maxTries-1)], at, t)
		}
	}
	return floors
}
