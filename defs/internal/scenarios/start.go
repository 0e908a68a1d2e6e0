package scenarios

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/mover"
)

func (r *reader) start(c *Character, n *doc.Node) {
	if n.Is(doc.Scalar) {
		n = n.Wrap("place")
	} else if n.Is(doc.List) {
		n = n.Wrap("position")
	}
	f := startKeys.Read(r.problems, n, "start")
	f.AtMostOne("place", "position")
	place := levels.Place{Position: f.Vector("position")}
	if !f.Has("position") {
		place = r.place(f.Node("place"))
	}
	c.Spawn = mover.Spawn{Position: place.Position.MGL(), Velocity: f.Vector("velocity").MGL(), Yaw: place.Yaw}
	if f.Has("yaw") {
		c.Spawn.Yaw = f.Number("yaw")
	}
	if f.Has("gravity") {
		if c.Spawn.Gravity = f.Vector("gravity").MGL(); c.Spawn.Gravity == (mgl64.Vec3{}) {
			r.problems.At(f.Node("gravity").Pos, "gravity must have a direction; for none, give the set gravity_scale: 0")
		}
	}
	if f.Has("mode") && c.Shared.compiler != nil {
		c.Spawn.Mode = c.Shared.compiler.Mode(f.Node("mode"))
	}
	c.exact = f.Node("exact")
}

// place finds one of the level's places, or its start if n is nil.
func (r *reader) place(n *doc.Node) levels.Place {
	if r.Level == nil {
		return levels.Place{}
	}
	i := 0
	if n != nil {
		i, _ = r.problems.Choice(n, "place", levels.PlaceNames(r.Level.Places))
	}
	return r.Level.Places[i]
}

// EncodeState writes a whole state as the text of start.exact.
func EncodeState(set *mover.Set, state *mover.State) string {
	return fmt.Sprintf("%016x:%s", set.StateDigest(), base64.StdEncoding.EncodeToString(set.AppendState(nil, state, nil)))
}

func (r *reader) decodeState(set *mover.Set, n *doc.Node) *mover.State {
	head, body, _ := strings.Cut(n.Text, ":")
	digest, err := strconv.ParseUint(head, 16, 64)
	if err == nil && digest != set.StateDigest() {
		r.problems.Warn(n.Pos, "exact was saved with another set, so the run starts from the position and velocity alone; remove it, or save the run again")
		return nil
	}
	var data []byte
	if err == nil {
		data, err = base64.StdEncoding.DecodeString(body)
	}
	state := new(mover.State)
	if err == nil {
		_, err = set.ReadState(data, state, nil)
	}
	if err != nil {
		r.problems.At(n.Pos, "exact is damaged (%v); remove it, or save the run again", err)
	}
	return state
}
