package jolt

// #include "shim.h"
import "C"

import (
	"cmp"
	"math"
	"runtime/cgo"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// wakeNearChanges wakes the bodies near which the level has moved, come or gone.
func (e *engine) wakeNearChanges() {
	var woken []physics.BodyID
	for _, change := range e.view.Changes(e.step.From, nil) {
		for _, id := range e.Overlapping(change.Box.Grow(contactMargin), nil) {
			if change.Moved {
				e.faces = e.view.Faces(e.jolt.boundsOf(e.body(id)).Grow(contactMargin), e.step.From, e.faces[:0])
			}
			if !change.Moved || slices.ContainsFunc(e.faces, func(f world.Face) bool { return f.Moves }) {
				woken = append(woken, id)
			}
		}
	}
	e.wake(woken...)
}

func (e *engine) platform(piece world.BodyID) (int, bool) {
	return slices.BinarySearchFunc(e.platforms, piece, func(p C.fw_platform, piece world.BodyID) int { return cmp.Compare(world.BodyID(p.piece), piece) })
}

// findPlatforms lists the moving pieces that awake bodies may reach. Any other stands still for this step.
func (e *engine) findPlatforms() {
	if e.platforms = e.platforms[:0]; e.step.World == nil || e.step.World.Still() {
		return
	}
	for _, b := range e.bodies {
		if !b.awake() {
			continue
		}
		reach := e.jolt.boundsOf(&b).Grow(2*contactMargin + geom.Mul(fromVec(b.state().velocity, cm).Len(), e.seconds()))
		e.faces = e.view.Faces(reach, e.step.From, e.faces[:0])
		for _, f := range e.faces {
			if !f.Moves {
				continue
			}
			switch i, found := e.platform(f.Body); {
			case found:
				e.platforms[i].bounds = toBounds(fromBounds(e.platforms[i].bounds).Union(geom.BoundsOf(f.Triangle[:]...)))
			case len(e.platforms) < C.fw_max_platforms:
				e.platforms = slices.Insert(e.platforms, i, e.newPlatform(&f))
			}
		}
	}
}

func (e *engine) newPlatform(f *world.Face) C.fw_platform {
	w, perSecond := e.step.World, 1/e.seconds()
	from, _ := w.PoseAt(f.Body, e.step.From)
	to, _ := w.PoseAt(f.Body, e.step.Until)
	center, _ := w.CenterAt(f.Body, e.step.From)
	turn := to.Rotation.Mul(from.Rotation.Inverse())
	spin := geom.V(turn.X, turn.Y, turn.Z).Unit().Scale(math.Copysign(from.Rotation.AngleTo(to.Rotation)*perSecond, turn.W))
	return C.fw_platform{
		piece: C.uint64_t(f.Body), bounds: toBounds(geom.BoundsOf(f.Triangle[:]...)), center: toVec(center, cm),
		velocity: toVec(to.Apply(from.Unapply(center)).Sub(center).Scale(perSecond), cm), spin: toVec(spin, degree),
	}
}

//export fwFaces
func fwFaces(caller C.uintptr_t, piece C.uint64_t, box C.fw_bounds) {
	const maxFriction = 100
	e := cgo.Handle(caller).Value().(*engine)
	e.faces, e.forJolt = e.view.Faces(fromBounds(box), e.step.From, e.faces[:0]), e.forJolt[:0]
	for i := range e.faces {
		f, friction := &e.faces[i], 1.0
		if _, isPlatform := e.platform(f.Body); isPlatform != (piece != 0) || isPlatform && f.Body != world.BodyID(piece) {
			continue
		}
		if e.config.Friction != nil {
			friction = geom.Clamp(e.config.Friction(f.Tag), 0, maxFriction)
		}
		var conveyor geom.Vec3
		if e.config.Conveyor != nil {
			conveyor = e.config.Conveyor(f.Tag).ClampLen(physics.MaxSpeed)
		}
		e.forJolt = append(e.forJolt, C.fw_face{
			corners: [...]C.fw_vec{toVec(f.Triangle[0], cm), toVec(f.Triangle[1], cm), toVec(f.Triangle[2], cm)},
			part:    C.uint32_t(mix(0, uint64(f.Body))) + C.uint32_t(f.Index), tag: C.uint32_t(f.Tag), friction: C.float(friction), piece: C.uint64_t(f.Body),
			conveyor: toVec(conveyor, cm), oneWay: C.bool(f.OneWay),
		})
	}
	C.fw_set_faces(e.jolt.c, unsafe.SliceData(e.forJolt), C.int32_t(len(e.forJolt)))
}

// fwWater finds the water at a body's centre, or else at most depth under it.
//
//export fwWater
func fwWater(caller C.uintptr_t, center C.fw_vec, depth C.float, water *C.fw_water) C.bool {
	e := cgo.Handle(caller).Value().(*engine)
	up := upOrZ(e.config.Gravity.Neg())
	for _, share := range [...]float64{0, 0.6, 0.999} { // the bottom may be in the bed
		point := fromVec(center, cm).AddScaled(up, -share*float64(depth)/cm)
		e.volumes = e.view.Volumes(point, e.volumes[:0])
		if i := slices.IndexFunc(e.volumes, func(v world.Volume) bool { return v.Water }); i >= 0 {
			v := &e.volumes[i]
			current := e.step.World.VelocityAt(v.Body, point, e.step.Until).ClampLen(physics.MaxSpeed)
			*water = C.fw_water{toVec(point.AddScaled(up, v.Depth(point, up)), cm), toVec(current, cm), C.float(v.FluidFriction * physics.DragPerFluidFriction)}
			return true
		}
	}
	return false
}
