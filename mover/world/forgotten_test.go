package world_test

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Pieces stand at places along a row, and a ray down onto each place must meet what a plain list says is there.
func TestALargeWorldFollowsPosesRemovalsAndIdsThatAreUsedAgain(t *testing.T) {
	const count, places = 300, 600
	random, mesh := rand.New(rand.NewPCG(1, 2)), world.BoxMesh(geom.Box{Max: geom.V(50, 50, 50)})
	poseAt := func(place int) geom.Pose {
		return geom.Pose{Position: geom.V(float64(place)*100, 0, 0), Rotation: geom.Identity()}
	}
	pieceAt := func(place int) world.Piece {
		return world.Piece{Mesh: mesh, Pose: poseAt(place), Motion: world.Motion{Posed: place%2 == 0}}
	}
	var there [places]world.BodyID
	var pieces []world.Piece
	for i := range count {
		pieces, there[i] = append(pieces, pieceAt(i)), world.BodyID(i+1)
	}
	w, err := world.New(pieces...)
	views, gone := make([]world.View, 20), []world.BodyID{}
	for n := world.Time(0); n < 400 && err == nil; n++ {
		editor, from, to := world.Editor{World: w}, random.IntN(places), random.IntN(places)
		edit := world.Edit{Body: there[from]}
		switch {
		case edit.Body == 0 && len(gone) > 10 && n%2 == 0:
			edit.Body, edit.Add, gone = gone[0], new(pieceAt(from)), gone[1:]
			there[from] = edit.Body
		case edit.Body == 0:
			edit.Body, edit.Add = editor.NextID(), new(pieceAt(from))
			there[from] = edit.Body
		case w.Posed(edit.Body) && there[to] == 0:
			edit.Pose, there[from], there[to] = new(poseAt(to)), 0, edit.Body
		default:
			edit.Remove, there[from], gone = true, 0, append(gone, edit.Body)
		}
		err = editor.Apply(n*tick, (n+1)*tick, edit)
		if editor.Forget((n - 3) * tick); n%97 == 0 && err == nil {
			data, _ := w.MarshalBinary()
			w = &world.World{}
			err = w.UnmarshalBinary(data)
		} else if n%61 == 0 {
			w = w.Clone()
		}
		for place, want := range there {
			var hit world.Hit
			view := &views[0]
			if place%30 == 1 { // this one keeps its cache from tick to tick
				view = &views[place/30]
			}
			view.Reset(w, (n+1)*tick)
			if view.Sweep(world.Capsule{Center: geom.V(float64(place)*100+25, 25, 100), Radius: 10}, geom.V(0, 0, -80), &hit); hit.Body != want {
				t.Fatalf("after tick %d, place %d has piece %d, want %d", n, place, hit.Body, want)
			}
		}
		if len(gone) > 10 && (w.Moves(gone[0]) || w.HasAllUpTo(gone[0])) {
			t.Fatalf("after tick %d, piece %d is still known", n, gone[0])
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
