package mesh

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// stillTolerance, in file units, is what exporters leave on still tracks.
const stillTolerance = 1e-4

// How far hips move, as a share of their height, while the feet stay where they are.
const (
	maxShift       = 0.1  // from start to end, as the weight goes to the other foot
	maxCrouchShift = 0.4  // and more, as a share of how far they sink or rise
	maxSway        = 0.5  // there and back
	maxStretch     = 0.25 // above standing
)

// maxStanceTurn, in degrees, is how far hips turn from one stance to another.
const maxStanceTurn = 20

// characterMotion returns the motion of the root, if it travels along the floor. Otherwise the hips give
// the travel or the turn that the root lacks, unless they only sway.
func (r *rig) characterMotion() (node int, keys anim.Path, err error) {
	root, hips := r.findHips()
	if hips < 0 {
		keys, err = r.keys(root, root)
		return root, keys, err
	}
	body, err := r.keys(hips, hips)
	if err != nil {
		return hips, nil, err
	}
	if keys, err = r.keys(root, hips); err != nil {
		return root, nil, err
	}
	height := r.standingHeight(root, hips)
	rootTravels := slices.ContainsFunc(keys, func(k anim.PathKey) bool { return horizontalLength(k.Offset) > max(maxShift*height, stillTolerance) })
	rootTurns := slices.ContainsFunc(keys, func(k anim.PathKey) bool { return math.Abs(k.Yaw) > 1 })
	travels := !rootTravels && r.hipsTravel(root, hips, keys, height)
	turns := !rootTravels && !rootTurns && math.Abs(body[len(body)-1].Yaw) > maxStanceTurn
	if !travels && !turns && root >= 0 {
		keys, err = r.keys(root, root)
		return root, keys, err
	}
	for i := range keys {
		if travels {
			keys[i].Offset = body[i].Offset
		}
		if turns {
			keys[i].Yaw = body[i].Yaw
		}
	}
	return hips, keys, nil
}

// hipsTravel reports whether the hips go further from the root than they could with the
// feet planted.
func (r *rig) hipsTravel(root, hips int, rootKeys anim.Path, height float64) bool {
	offset := func(k anim.PathKey) geom.Vec3 { // from the root, as if that had not turned
		p := r.position(hips, k.At).Sub(r.position(root, k.At))
		sin, cos := geom.SinCos(k.Yaw)
		return geom.V(geom.Mul(p.X, cos)-geom.Mul(p.Z, sin), p.Y, geom.Mul(p.X, sin)+geom.Mul(p.Z, cos))
	}
	start, end := offset(rootKeys[0]), offset(rootKeys[len(rootKeys)-1])
	across := func(p geom.Vec3) float64 { return horizontalLength(p.Sub(start)) }
	// Between lying and standing, a change of height is one of pose and no climb.
	pose := func(p geom.Vec3) float64 { return geom.Clamp(p.Y, 0, height) }
	crouch := math.Abs(pose(end) - pose(start))
	climb := math.Abs(end.Y-start.Y) - crouch
	return across(end) > geom.Mul(maxShift, height)+geom.Mul(maxCrouchShift, crouch)+stillTolerance ||
		climb > geom.Mul(maxStretch, height)+stillTolerance ||
		slices.ContainsFunc(rootKeys, func(k anim.PathKey) bool { return across(offset(k)) > geom.Mul(maxSway, height)+stillTolerance })
}

// standingHeight returns how far the hips are above the root at rest or, in a file with no
// rest pose, as the clip starts.
func (r *rig) standingHeight(root, hips int) float64 {
	for _, posed := range []*rig{{document: r.document}, r} {
		if height := posed.position(hips, 0).Y - posed.position(root, 0).Y; height > stillTolerance {
			return height
		}
	}
	return 0
}

func horizontalLength(v geom.Vec3) float64 { return v.Flatten(geom.Vec3{Y: 1}).Len() }

// position returns where a node is in the scene. Node -1 is the scene itself.
func (r *rig) position(node int, now float64) geom.Vec3 {
	return r.transformAt(r.ancestry(node), now).origin
}
