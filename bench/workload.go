package main

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The characters of both sides, in cm, seconds and degrees.
const (
	radius, halfHeight = 34, 88
	speed, jumpSpeed   = 600, 420
	gravity            = 980
	stepHeight, slope  = 45, 45
	tickRate           = 60
)

// Their shapes, which have the same width and height.
const capsule, box = "capsule", "box"

// level is what a crowd runs on.
type level struct {
	triangles []geom.Triangle
	oracle    *oracle.Level
	lowest    float64 // a character below this has fallen off
	highest   float64
}

// workload is all that both sides are given.
type workload struct {
	*level
	shape     string
	collides  bool
	platforms []world.Piece
	spawns    []geom.Vec3
	inputs    []input // by tick, then by character
}

func (w *workload) ticks() int { return len(w.inputs) / len(w.spawns) }

// warmUp is how many ticks come before the clock starts.
func (w *workload) warmUp() int { return min(tickRate, w.ticks()/2) }

// timed is how many character-ticks are timed.
func (w *workload) timed() float64 { return float64((w.ticks() - w.warmUp()) * len(w.spawns)) }

type input struct {
	X, Y float32
	Jump uint32
}

// sample is a character after a tick.
type sample struct {
	X, Y, Z float32
	Flags   uint32
}

const (
	grounded = 1 << iota
	respawned
)

func (s sample) position() geom.Vec3 { return geom.V(float64(s.X), float64(s.Y), float64(s.Z)) }

// terrain returns rolling hills on a grid of squares, each a metre wide.
func terrain(squares int) []geom.Triangle {
	point := func(i, j int) geom.Vec3 {
		x, y := float64(i), float64(j)
		z := 6*math.Sin(0.04*x)*math.Cos(0.035*y) + 1.5*math.Sin(0.17*x+1)*math.Sin(0.13*y) + 0.25*math.Sin(0.7*x)*math.Cos(0.9*y)
		return geom.V(x, y, z).Scale(100)
	}
	triangles := make([]geom.Triangle, 0, 2*squares*squares)
	for i := range squares {
		for j := range squares {
			a, b, c, d := point(i, j), point(i+1, j), point(i+1, j+1), point(i, j+1)
			triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
		}
	}
	return triangles
}

func buildWorld(triangles []geom.Triangle, more ...world.Piece) (*world.World, error) {
	mesh, err := world.NewMesh(triangles, nil)
	if err != nil {
		return nil, err
	}
	return world.New(append([]world.Piece{{Mesh: mesh}}, more...)...)
}

func newLevel(triangles []geom.Triangle) (*level, error) {
	const fall = 500 // cm
	w, err := buildWorld(triangles)
	if err != nil {
		return nil, err
	}
	return &level{triangles, oracle.New(w), w.Bounds().Min.Z - fall, w.Bounds().Max.Z}, nil
}

// areaEach is the room, in m², of a character in a colliding crowd on the terrain.
const areaEach = 16

// within allows the points of a square, given in metres.
func within(middle, side float64) func(geom.Vec3) bool {
	return func(p geom.Vec3) bool { return max(math.Abs(p.X/100-middle), math.Abs(p.Y/100-middle)) <= side/2 }
}

// crowd drops characters on walkable triangles, at points that are allowed.
// Each turns once a second and jumps every third, and no two neighbours in the same tick.
func (l *level) crowd(shape string, characters, ticks int, allowed func(floor geom.Vec3) bool) (*workload, error) {
	room := world.Shape{Forward: geom.V(1, 0, 0), Up: geom.V(0, 0, 1), Half: geom.V(radius+3, radius+3, halfHeight+3)}
	drop := 25.0 // cm; enough to clear the steepest floor
	if shape == box {
		room.Kind, drop = world.BoxShape, 60
	}
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // seeded on purpose
	floors := l.oracle.Floors(func(normal geom.Vec3) bool { return normal.Z >= geom.Cos(slope) })
	w := &workload{level: l, shape: shape, inputs: make([]input, characters*ticks)}
	for tries := 0; len(w.spawns) < characters; tries++ {
		point, _, ok := floors.Pick(random)
		if !ok || tries > 1000*characters {
			return nil, errors.New("the level has no floor with room for a character")
		}
		room.Center = point.Add(geom.V(0, 0, halfHeight+drop))
		if (allowed == nil || allowed(point)) && l.oracle.Depth(oracle.SolidOf(room), 0) == 0 {
			w.spawns = append(w.spawns, room.Center)
		}
	}
	for n := range w.inputs {
		in, phase := &w.inputs[n], n/characters+n%characters
		if n < characters || phase%tickRate == 0 {
			sin, cos := geom.SinCos(360 * random.Float64())
			in.X, in.Y = float32(cos), float32(sin)
		} else {
			in.X, in.Y = w.inputs[n-characters].X, w.inputs[n-characters].Y
		}
		if phase%(3*tickRate) == tickRate/2 {
			in.Jump = 1
		}
	}
	return w, nil
}
