// Package bodyname names rigid bodies for people, in reports of corrections and desyncs.
package bodyname

import (
	"fmt"
	"strconv"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// Of returns such as `piece 7 ("crate")`, "the left_shin of character 2" or "the body of character 2".
func Of(sim *mover.Sim, body world.BodyID) string {
	if owner, owned := mover.CharacterOf(body); owned {
		if limb := mover.LimbName(body); limb != "" {
			return fmt.Sprintf("the %s of character %d", limb, owner)
		}
		return fmt.Sprintf("the body of character %d", owner)
	}
	for id, piece := range sim.World().Pieces(sim.Now()) {
		if id == body && piece.Name != "" {
			return fmt.Sprintf("piece %d (%.60q)", id, piece.Name)
		}
	}
	return fmt.Sprintf("piece %d", body)
}

// Explain returns the body and the field of a difference, and the field's two values, or "" if it has none.
// A joint counts as part of the body that brought it.
func Explain(d physics.Difference) (body world.BodyID, field, ours, theirs string) {
	if body, field = d.Body, d.Field; d.Joint != 0 {
		body, field = world.BodyID(d.Joint/physics.MaxPieceJoints), "joint."+field
	}
	if d.Ours != d.Theirs {
		ours, theirs = Number(d.Ours), Number(d.Theirs)
	}
	return body, field, ours, theirs
}

// Number returns the shortest text that tells a number from every other.
func Number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
