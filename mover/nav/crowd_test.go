package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

const navWalking mover.ModeName = "nav_walking"

// A scene is a crowd in a level.
type scene struct {
	testing.TB
	*nav.Crowd
	sim  *mover.Sim
	set  *mover.Set
	hz   int
	rest int64 // ticks between two steers
	hits int   // between characters
}

func level(parts ...[]geom.Triangle) *world.World {
	w := must(world.New(world.Piece{Mesh: must(world.NewMesh(slices.Concat(parts...), nil))}))
	if err := build(parts...).Attach(w); err != nil {
		panic(err)
	}
	return w
}

// newSet returns the crowd set for nav walking, and cmc for walking.
func newSet(mode mover.ModeName, solid bool) *mover.Set {
	loader := defs.Loader{Extend: func(b *mover.Builder) error { b.Settings.CollidesWithCharacters = solid; return nil }}
	return must(loader.LoadSet(map[mover.ModeName]string{navWalking: "crowd", mover.Walking: "cmc"}[mode]))
}

var sets = map[mover.ModeName]*mover.Set{navWalking: newSet(navWalking, true), mover.Walking: newSet(mover.Walking, true)}

func newScene(t testing.TB, w *world.World, mode mover.ModeName) *scene {
	sim := mover.NewSim(w.Clone(), mover.Options{})
	return &scene{TB: t, Crowd: must(nav.NewCrowd(sim)), sim: sim, set: sets[mode], hz: 60}
}

func (s *scene) join(feet geom.Vec3) *mover.Component {
	return must(s.sim.Join(s.set, mover.Spawn{Position: feet.Add(geom.V(0, 0, 90.15)).MGL()}))
}

func (s *scene) send(from, to geom.Vec3) *mover.Component {
	c := s.join(from)
	if err := s.Agent(c).GoTo(to.MGL()); err != nil {
		s.Fatal(err)
	}
	return c
}

// tick returns the crowd's events.
func (s *scene) tick() (events []mover.Event) {
	if s.sim.Tick()%(s.rest+1) == 0 {
		events = s.Steer()
	}
	if err := s.sim.Advance(mover.Second / mover.Time(s.hz)); err != nil {
		s.Fatal(err)
	}
	for e := range s.sim.Events() {
		if _, ok := mover.CharacterOf(e.Body); ok && e.Kind == mover.EventHit {
			s.hits++
		}
	}
	return events
}

func (s *scene) run(seconds float64) (events []mover.Event) {
	for range int(seconds * float64(s.hz)) {
		events = append(events, s.tick()...)
	}
	return events
}

// A leg is where one agent starts and must go, at the height of its feet.
type leg struct{ from, to geom.Vec3 }

// travel fails unless each agent comes within 50 cm of its goal in three times its
// path's time plus 10 s. It returns the largest share of that which any used.
func (s *scene) travel(journeys []leg, leave bool) (worst float64) {
	s.Helper()
	mesh, allowed := nav.Of(s.sim.World()), map[mover.ID]float64{}
	for _, j := range journeys {
		path := mesh.Path(spotAt(s, mesh, j.from), spotAt(s, mesh, j.to))
		allowed[s.send(j.from, j.to).ID()] = 3*length(path)/s.set.Settings().MaxWalkSpeed + 10
	}
	for len(allowed) > 0 {
		for _, e := range s.tick() {
			if e.Kind != nav.EventArrived {
				continue
			}
			c := s.sim.Character(e.Character)
			if off := c.State().Feet().Distance(journeys[c.ID()-1].to); off > 50 {
				s.Errorf("agent %d arrived %g cm from its goal", c.ID(), off)
			}
			worst = max(worst, s.sim.Now().Seconds()/allowed[c.ID()])
			if delete(allowed, c.ID()); leave {
				c.Leave()
			}
		}
		for id, seconds := range allowed {
			if s.sim.Now().Seconds() > seconds {
				s.Errorf("agent %d is at %.0f after %.1f s of %.0f; %d are still under way", id, s.sim.Character(id).Position(), seconds, journeys[id-1], len(allowed))
				return math.Inf(1)
			}
		}
	}
	return worst
}
