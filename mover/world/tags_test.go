package world_test

import (
	"fmt"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestOnlyThePiecesThatAreThereCountTowardsTheLimitOfTags(t *testing.T) {
	tagged := func(i int) *world.Piece {
		return &world.Piece{Line: []geom.Vec3{{}, {X: 1}}, Tag: fmt.Sprint("tag", i)}
	}
	var pieces []world.Piece
	for i := range world.MaxTags {
		pieces = append(pieces, *tagged(i))
	}
	for _, forgets := range []bool{false, true} {
		w, err := world.New(pieces...)
		if err != nil {
			t.Fatal(err)
		}
		add := func(at world.Time, i int) error {
			return edit(w).Apply(at, at+1, world.Edit{Body: edit(w).NextID(), Add: tagged(i)})
		}
		for i := range 5 {
			at := world.Time(10 * i)
			if add(at, world.MaxTags+i) == nil {
				t.Fatal("one tag too many was accepted")
			}
			if err := edit(w).Apply(at, at+1, world.Edit{Body: world.BodyID(i + 1), Remove: true}); err != nil {
				t.Fatal(err)
			}
			if forgets {
				edit(w).Forget(at + 2)
			}
			if err := add(at+2, world.MaxTags+i); err != nil {
				t.Fatal(err)
			}
			if add(at+2, i) == nil {
				t.Fatal("a removed piece's tag came back as one too many")
			}
		}
		data, _ := w.MarshalBinary()
		if err := w.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		edit(w).Rewind(0)
		for _, p := range w.Pieces(0) {
			if got := w.TagName(world.TagOf(p.Tag)); got != p.Tag {
				t.Errorf("%s is named %q", p.Tag, got)
			}
		}
	}
}
