package nav

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

type still struct{}

func (still) Propose(*mover.Tick) mover.Proposal                { return mover.Proposal{} }
func (still) Execute(*mover.Tick, mover.Proposal) mover.Outcome { return mover.Outcome{} }

func TestAMeshThatIsPatchedAgainAndAgainIsAsOneMadeAtOnce(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	block := func(low, size geom.Vec3) *world.Piece {
		return &world.Piece{Mesh: world.BoxMesh(geom.Box{Min: low, Max: low.Add(size)})}
	}
	w, err := world.New(*block(geom.V(-3000, -3000, -100), geom.V(6000, 6000, 100)), *block(geom.V(-500, 700, 0), geom.V(900, 300, 400)))
	check(err)
	base, err := Build(Solids(w), DefaultWalker())
	check(err)
	check(base.Attach(w))
	builder := mover.NewBuilder("still")
	builder.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &still{}})
	set, err := builder.Build()
	check(err)
	sim := mover.NewSim(w, mover.Options{})
	character, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 5000}})
	check(err)
	surfaceOf := func(c *Crowd) *surface {
		check(c.Agent(character).SetCost("mud", 3))
		c.Steer()
		return c.Agent(character).surface
	}
	crowd, err := NewCrowd(sim)
	check(err)
	random, added := rand.New(rand.NewPCG(1, 2)), []world.BodyID{}
	anywhere := func() geom.Vec3 { return geom.V(random.Float64()*6400-3200, random.Float64()*6400-3200, 0) }
	for round := range 60 {
		switch at := anywhere(); {
		case len(added) > 5 && round%2 == 0:
			sim.Edit(world.Edit{Body: added[0], Remove: true})
			added = added[1:]
		case round%5 == 0:
			added = append(added, sim.Edit(world.Edit{Add: &world.Piece{Tag: "mud", Region: &world.Region{Box: geom.Box{Min: at, Max: at}.Grow(400)}}}))
		case round%7 == 0: // it parts the floor
			added = append(added, sim.Edit(world.Edit{Add: block(geom.V(at.X, -3100, 0), geom.V(30, 6200, 300))}))
		default:
			added = append(added, sim.Edit(world.Edit{Add: block(at, geom.V(50+random.Float64()*900, 50+random.Float64()*900, 20+random.Float64()*200))}))
		}
		for range 3 {
			check(sim.Advance(sceneryInterval))
			surfaceOf(crowd)
		}
		if round%6 != 5 {
			continue
		}
		fresh, err := NewCrowd(sim)
		check(err)
		got, want := surfaceOf(crowd), surfaceOf(fresh)
		for _, i := range got.mesh.facesIn(around(vec2.Vec{}).grow(4000)) {
			for _, e := range got.mesh.edgesOf(i) {
				if e.to != wall && !slices.ContainsFunc(got.mesh.edgesOf(e.to), func(back edge) bool { return back.to == i }) {
					t.Fatalf("round %d: face %d leads to %d, and not back", round, i, e.to)
				}
			}
		}
		if a, b := outlineOf(got.mesh), outlineOf(want.mesh); math.Abs(a-b) > 0.005*b {
			t.Errorf("round %d: the outline is %.0f cm long, and should be %.0f", round, a, b)
		}
		copied := w.Clone()
		check(got.mesh.Attach(copied))
		attached := Of(copied)
		if a, b, c := areaOf(got.mesh), areaOf(want.mesh), areaOf(attached); math.Abs(a-b) > 0.001*b || math.Abs(c-b) > 0.001*b || attached == got.mesh {
			t.Errorf("round %d: the triangles cover %.0f cm², and %.0f once attached, and should cover %.0f", round, a, c, b)
		}
		var last [2]Spot
		for range 300 {
			p := anywhere()
			a, onA := got.mesh.under(p.Add(geom.V(0, 0, 1000)), 0)
			b, onB := want.mesh.under(p.Add(geom.V(0, 0, 1000)), 0)
			if onA != onB || onA && (got.areas[a.Face] != want.areas[b.Face] || last[0] != Spot{} && got.mesh.Connected(a, last[0]) != want.mesh.Connected(b, last[1])) {
				t.Fatalf("round %d: the meshes differ at %v", round, p)
			}
			last = [2]Spot{a, b}
		}
	}
}

func areaOf(m *Mesh) (area float64) {
	for _, t := range m.Triangles() {
		area += t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Z / 2
	}
	return area
}

func outlineOf(m *Mesh) (length float64) {
	for a, b := range m.Outline() {
		length += a.Distance(b)
	}
	return length
}
