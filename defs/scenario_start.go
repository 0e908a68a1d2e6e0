package defs

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

func (r *scenarioReader) spawn(set *sets.Compiler, n *doc.Node) mover.Spawn {
	if n.Is(doc.Scalar) {
		n = n.Wrap("place")
	} else if n.Is(doc.List) {
		n = n.Wrap("position")
	}
	f := startKeys.Read(r.problems, n, "start")
	var spawn mover.Spawn
	given := f.AtMostOne("place", "position", "feet")
	if given == "position" || given == "feet" {
		spawn.Position = f.Vector(given).MGL()
	} else {
		spawn = r.place(f.Node("place"))
	}
	spawn.Velocity, spawn.Yaw = f.Vector("velocity").MGL(), f.NumberOr("yaw", spawn.Yaw)
	if f.Has("gravity") {
		if spawn.Gravity = f.Vector("gravity").MGL(); spawn.Gravity == (mgl64.Vec3{}) {
			r.problems.At(f.Node("gravity").Pos, "gravity must have a direction; for none, give the set gravity_scale: 0")
		}
	}
	if f.Has("mode") && set != nil {
		spawn.Mode = set.Mode(f.Node("mode"))
	}
	r.starts = append(r.starts, start{f.Node("exact"), given == "feet", given != "position" && r.Level != nil && r.Level.foundStart})
	return spawn
}

// start is what has to wait for a character's set.
type start struct {
	exact *doc.Node
	feet  bool // the spawn's position is that of the feet
	found bool // or else that of a place that was found for the usual capsule
}

func (r *scenarioReader) finishStart(c *Character, s start) {
	set, up := c.Design.Set, mgl64.Vec3{0, 0, 1}
	switch shape := set.Shape(); {
	case s.feet:
		if g := geom.FromMGL(c.Spawn.Gravity); !g.IsZero() {
			up = g.Neg().Unit().MGL()
		}
		c.Spawn.Position = geom.FromMGL(c.Spawn.Position).AddScaled(geom.FromMGL(up), shape.Half.Z).MGL()
	case s.found && set.Shaped() && shape.Kind != world.NoShape:
		c.Spawn.Position[2] += shape.Half.Z - settings.Default().CapsuleHalfHeight
	}
	if s.exact != nil {
		c.Exact = r.decodeState(set, s.exact)
	}
}

// place finds one of the level's places, or its start if n is nil.
func (r *scenarioReader) place(n *doc.Node) mover.Spawn {
	if r.Level == nil {
		return mover.Spawn{}
	}
	i := 0
	if n != nil {
		i, _ = r.problems.Choice(n, "place", spelling.Names(r.Level.Places, func(p Place) string { return p.Name }))
	}
	return r.Level.Places[i].Spawn
}

// encodeState writes a whole state as the text of start.exact.
func encodeState(set *mover.Set, state *mover.State) string {
	return fmt.Sprintf("%016x:%s", set.StateDigest(), base64.StdEncoding.EncodeToString(set.AppendState(nil, state, nil)))
}

func (r *scenarioReader) decodeState(set *mover.Set, n *doc.Node) *mover.State {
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
