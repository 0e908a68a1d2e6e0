package layered

import (
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// WarpWindow is a stretch of a [RootMotion]'s path that is bent to reach a target and a facing.
// The difference is made up as the path travels, so the character stays still where the clip does.
//
// Target and Facing are read when the move starts, unless they are [mover.Value.Live].
type WarpWindow struct {
	From     float64                `unit:"s" min:"0" help:"When it begins, in the path's own time."`
	To       float64                `unit:"s" min:"0" required:"" help:"When it ends."`
	Target   mover.Value[geom.Vec3] `unit:"cm" live:"" help:"Where the feet are at its end."`
	Facing   mover.Value[geom.Vec3] `live:"" help:"The direction that the character faces at its end. Zero leaves the path's own turn."`
	Fixed    bool                   `help:"Leave both as they are in the world, even on a moving platform."`
	MaxSpeed float64                `unit:"cm/s" min:"0" help:"The most speed that warping may add, so that a far target is missed, and a character that was held up does not leap. Zero is no limit."`

	// What was read at the start, relative to the body that carries it. Each has room in the state only if it is used.
	body   mover.Var[float64] // a world.BodyID
	target mover.Var[geom.Vec3]
	yaw    mover.Var[float64]
}

// noYaw is remembered for a facing that is zero.
const noYaw = 1000

// warping is what all the windows of a move share.
type warping struct {
	carrier    *mover.Probe
	level, ups anim.Curve // the distance that the path has covered by each time, across and along the up axis
}

func (m *RootMotion) declareWarp(b *mover.Builder) error {
	if len(m.Warp) == 0 {
		if m.MovesWith != "" {
			return errors.New("moves_with is for the targets of warp; add a window, or leave it out")
		}
		return nil
	}
	m.warping = &warping{}
	if m.MovesWith != "" {
		m.warping.carrier = new(b.FindProbe(m.MovesWith))
	}
	var level, ups float64
	for i, key := range m.Path {
		step := key.Offset.Sub(m.Path[max(i-1, 0)].Offset)
		level, ups = level+geom.V(step.X, step.Y, 0).Len(), ups+math.Abs(step.Z)
		m.warping.level = append(m.warping.level, anim.CurvePoint{At: key.At, Value: level})
		m.warping.ups = append(m.warping.ups, anim.CurvePoint{At: key.At, Value: ups})
	}
	for i := range m.Warp {
		w := &m.Warp[i]
		w.To, w.body = min(w.To, m.end()), mover.NewField[float64](b, "warp.body")
		if isKept(w.Target) {
			w.target = mover.NewField[geom.Vec3](b, "warp.target")
		}
		if isKept(w.Facing) {
			w.yaw = mover.NewField[float64](b, "warp.yaw")
		}
	}
	return nil
}

func isKept(v mover.Value[geom.Vec3]) bool { return v.IsSet() && !v.IsLive() }

// start reads the target and the facing, and ties them to what carries them.
func (w *WarpWindow) start(t *mover.Tick, shared *warping) {
	var body world.BodyID
	target := w.Target.Get(t)
	switch {
	case w.Fixed:
	case shared.carrier != nil:
		if body = shared.carrier.ReadHit(t).Body; !t.CanRide(body) {
			body = 0
		}
	case w.Target.IsSet():
		body = platformUnder(t, target.AddScaled(t.Up(), t.State().HalfHeight()+geom.Mul(t.State().Radius(), 0.25)))
	case t.CanRide(t.Base()):
		body = t.Base()
	}
	w.body.Set(t, float64(body))
	pose, _ := poseOf(t, body, t.End())
	if isKept(w.Target) {
		w.target.Set(t, pose.Unapply(target))
	}
	if !isKept(w.Facing) {
		return
	}
	if facing := w.Facing.Get(t).Flatten(t.Up()).Unit(); facing.IsZero() {
		w.yaw.Set(t, noYaw)
	} else {
		w.yaw.Set(t, t.YawOf(facing)-yawOf(t, pose))
	}
}

// poseOf returns the pose of a piece at a time, or the place of a character. Body 0 is the world itself.
func poseOf(t *mover.Tick, body world.BodyID, at mover.Time) (pose geom.Pose, exists bool) {
	pose.Rotation = geom.Identity()
	if _, isCharacter := mover.CharacterOf(body); isCharacter {
		other, exists := t.Other(body)
		pose.Position = other.Shape.Center
		return pose, exists
	}
	if body == 0 {
		return pose, true
	}
	return t.World().PoseAt(body, at)
}

// yawOf returns how far a pose is turned about the up axis.
func yawOf(t *mover.Tick, pose geom.Pose) float64 {
	return t.YawOf(pose.Rotation.Rotate(turned(t.Forward(), t.Up(), -t.State().Yaw())))
}

// warpedStep returns the travel between two times of the path, which may span several windows.
func (m *RootMotion) warpedStep(t *mover.Tick, p mover.Progress, now, next float64) (step travel) {
	pathTo := func(to float64) travel {
		part := m.between(now, to, turned(t.Forward(), t.Up(), step.yaw), t.Up())
		return travel{step.offset.AddScaled(part.offset, m.Scale.Get(t)), step.yaw + part.yaw}
	}
	for i := range m.Warp {
		w := &m.Warp[i]
		if w.To-now < sameTime || w.From >= next {
			continue
		}
		if now < w.From {
			step, now = pathTo(w.From), w.From
		}
		until := min(next, w.To)
		fix := m.correction(t, p, w, pathTo(w.To), now, until)
		step, now = pathTo(until), until
		step = travel{step.offset.Add(fix.offset), step.yaw + fix.yaw}
	}
	return pathTo(next)
}

// correction returns what a window adds between two times. Left alone, the character would
// have made the travel unbent by the window's end. If its target has gone, it adds nothing.
func (m *RootMotion) correction(t *mover.Tick, p mover.Progress, w *WarpWindow, unbent travel, now, until float64) (fix travel) {
	body := world.BodyID(w.body.Get(t))
	from, to := platformTimes(t, p)
	was, existed := poseOf(t, body, from)
	pose, exists := poseOf(t, body, to)
	if !existed || !exists {
		return fix
	}
	across, along, ofTime := m.warping.shares(w, now, until)
	if w.Target.IsSet() {
		var target, carried geom.Vec3
		if isKept(w.Target) {
			// The whole path goes along with a platform, so that a climb keeps its shape.
			target = was.Apply(w.target.Get(t))
			carried = pose.Apply(w.target.Get(t)).Sub(target)
		} else {
			target = w.Target.Get(t)
		}
		miss := target.Sub(t.State().Feet()).Sub(unbent.offset)
		fix.offset = miss.Flatten(t.Up()).Scale(across).AddScaled(miss.Along(t.Up()), along)
		if w.MaxSpeed > 0 {
			fix.offset = fix.offset.ClampLen(geom.Mul(w.MaxSpeed, (until-now)/m.rate(t)))
		}
		fix.offset = fix.offset.Add(carried)
	}
	if yaw, wanted := w.wantedYaw(t, pose); wanted {
		fix.yaw = geom.Mul(geom.WrapDegrees(yaw-t.State().Yaw()-unbent.yaw), ofTime)
	}
	return fix
}

func (w *WarpWindow) wantedYaw(t *mover.Tick, carrier geom.Pose) (yaw float64, wanted bool) {
	if isKept(w.Facing) {
		return w.yaw.Get(t) + yawOf(t, carrier), w.yaw.Get(t) != noYaw
	}
	facing := w.Facing.Get(t).Flatten(t.Up()).Unit()
	return t.YawOf(facing), !facing.IsZero()
}

// shares returns how much of what is left of a window passes between two times: of its travel across
// the up axis, of that along it, and of its time. Where the path hardly travels one way, the other stands in.
func (s *warping) shares(w *WarpWindow, now, until float64) (across, along, ofTime float64) {
	const (
		slight = 0.1  // of the travel the other way: a bob, or a sway
		still  = 1    // cm in the whole window
		ended  = 1e-6 // cm left
	)
	if w.To-until < sameTime {
		return 1, 1, 1
	}
	covered := func(c anim.Curve, from, to float64) float64 { return c.At(to, 0) - c.At(from, 0) }
	share := func(own, other anim.Curve) float64 {
		if covered(own, w.From, w.To) < geom.Mul(slight, covered(other, w.From, w.To)) {
			own = other
		}
		if left := covered(own, now, w.To); left > ended && covered(own, w.From, w.To) > still {
			return covered(own, now, until) / left
		}
		return ofTime
	}
	ofTime = (until - now) / (w.To - now)
	return share(s.level, s.ups), share(s.ups, s.level), ofTime
}
