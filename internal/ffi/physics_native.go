//go:build !wasm

package ffi

import (
	"cmp"
	"errors"
	"math"
	"testing/fstest"
	"unsafe"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Caller calls one of the host's functions, which Go cannot do without cgo.
type Caller func(function, context uintptr, query, results unsafe.Pointer, capacity int32) int32

type callbacks struct{ context, sweep, ray, overlap, volumes uintptr }

type query struct {
	time               float64
	center, up         vector
	radius, halfHeight float64
	delta              vector
}

type contact struct {
	point, normal, face vector
	fraction, depth     float64
	tag, _              int32
}

type volume struct {
	center, halfSize vector
	rotation         quaternion
	tag, water       int32
}

// hostPhysics asks the host's callbacks for one world, whose sim takes one call at a time.
type hostPhysics struct {
	callbacks
	call Caller
	axes *axes
	room *answers
}

// answers is what the callbacks are given. It has no pointers, as cgo requires.
type answers struct {
	query    query
	contacts [32]contact
	volumes  [8]volume
}

func ask[T any](p *hostPhysics, function uintptr, at world.Time, c world.Capsule, delta geom.Vec3, results []T) []T {
	if function == 0 {
		return nil
	}
	a := p.axes
	if c.Up.IsZero() {
		c.Up.Z = 1
	}
	p.room.query = query{at.Seconds(), a.out(c.Center), a.directionOut(c.Up), c.Radius / a.centimetres, max(c.HalfHeight, c.Radius) / a.centimetres, a.out(delta)}
	clear(results)
	count := p.call(function, p.context, unsafe.Pointer(&p.room.query), unsafe.Pointer(&results[0]), int32(len(results)))
	return results[:min(max(int(count), 0), len(results))]
}

func inRange(v geom.Vec3) bool {
	return math.Abs(v.X) <= world.MaxCoordinate && math.Abs(v.Y) <= world.MaxCoordinate && math.Abs(v.Z) <= world.MaxCoordinate
}

func tagOf(name int32) world.Tag {
	text, _ := textAt(Name(name))
	return world.TagOf(text)
}

func (*hostPhysics) TagName(tag world.Tag) string {
	names.RLock()
	defer names.RUnlock()
	return names.tagged[tag]
}

// hit converts a contact, and reports whether it makes sense.
func (p *hostPhysics) hit(c *contact) (world.Hit, bool) {
	a := p.axes
	normal, face := a.directionIn(c.normal), a.directionIn(c.face)
	h := world.Hit{Fraction: c.fraction, Point: a.in(c.point), Normal: normal.Unit(), Face: face.Unit(), Depth: max(c.depth*a.centimetres, 0), Tag: tagOf(c.tag)}
	return h, inRange(h.Point) && inRange(normal) && inRange(face) && !h.Normal.IsZero() && h.Depth <= world.MaxCoordinate
}

func (p *hostPhysics) first(function uintptr, at world.Time, c world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	if found := ask(p, function, at, c, delta, p.room.contacts[:1]); len(found) > 0 {
		return p.hit(&found[0])
	}
	return world.Hit{}, false
}

func (p *hostPhysics) Sweep(at world.Time, c world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	return p.first(p.sweep, at, c, delta)
}

func (p *hostPhysics) Ray(at world.Time, from, delta geom.Vec3) (world.Hit, bool) {
	return p.first(p.ray, at, world.Capsule{Center: from}, delta)
}

func (p *hostPhysics) Overlap(at world.Time, c world.Capsule, into []world.Contact) []world.Contact {
	found := ask(p, p.overlap, at, c, geom.Vec3{}, p.room.contacts[:])
	for i := range found {
		if h, ok := p.hit(&found[i]); ok {
			into = append(into, world.Contact{Point: h.Point, Normal: h.Normal, Depth: h.Depth, Tag: h.Tag})
		}
	}
	return into
}

func (p *hostPhysics) Volumes(at world.Time, point geom.Vec3, into []world.Volume) []world.Volume {
	a := p.axes
	for _, v := range ask(p, p.volumes, at, world.Capsule{Center: point}, geom.Vec3{}, p.room.volumes[:]) {
		given := piecePose{position: v.center, rotation: v.rotation}
		pose, err := world.CheckPose(given.in(a))
		if half := a.in(v.halfSize).Abs(); given.check(a) == nil && err == nil && inRange(half) {
			into = append(into, world.Volume{
				Tag: tagOf(v.tag), Water: v.water != 0, Center: pose.Position, HalfSize: half, Rotation: pose.Rotation,
				Forward: pose.Rotation.Rotate(a.aligned(geom.Vec3{X: 1}, 1)), TerminalVelocity: world.DefaultTerminalVelocity, FluidFriction: world.DefaultFluidFriction,
			})
		}
	}
	return into
}

func emptyLevel() (level, error) {
	const name, text = "empty.yaml", "{pieces: [], places: {start: {position: [0, 0, 100]}}}"
	l, err := defs.Loader{FS: fstest.MapFS{name: {Data: []byte(text)}}}.LoadLevel(name)
	return level{Level: l}, err
}

// LevelWithPhysics is fw_level_with_physics.
func LevelWithPhysics(base, convention int32, physics unsafe.Pointer, call Caller) int32 {
	return guard(func() (int32, error) {
		l, badLevel := findLevel(base)
		if base == 0 {
			l, badLevel = emptyLevel()
		}
		a, err := axesOf(convention)
		switch err = cmp.Or(badLevel, err); {
		case err != nil || physics == nil:
			return 0, cmp.Or(err, errNull)
		case l.addPhysics != nil:
			return 0, errors.New("the level has the host's physics already")
		}
		given := *(*callbacks)(physics)
		add := func(w *world.World) error {
			editor := world.Editor{World: w}
			piece := world.Piece{Name: "physics", Custom: &hostPhysics{given, call, a, new(answers)}}
			return editor.Apply(-world.Second, -world.Second, world.Edit{Body: editor.NextID(), Add: &piece})
		}
		l.addPhysics = func(w *world.World) { _ = add(w) } // it is tried once, below
		return newHandle(l, add(l.Level.NewWorld()))
	})
}

// NameOf is fw_name_of.
func NameOf(text unsafe.Pointer) int32 {
	return guard(func() (int32, error) {
		name, err := textAt(text)
		return nameOf(name), err
	})
}
