package defs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// The cues that act on rigid bodies.
const (
	pushBody      = "push_body"
	radialImpulse = "radial_impulse"
	addBody       = "add_body"
	removeBody    = "remove_body"
)

// BodyCue is something that a scenario does to the rigid bodies.
type BodyCue struct {
	Tick int64
	// Ask asks a Sim for it, in its next tick. The Sim must have had no other piece added.
	Ask func(*mover.Sim)
}

// BodyCues returns those of one tick, in order. It allocates nothing.
func (s *Scenario) BodyCues(tick int64) []BodyCue {
	byTick := func(c BodyCue, tick int64) int { return cmp.Compare(c.Tick, tick) }
	first, _ := slices.BinarySearchFunc(s.bodyCues, tick, byTick)
	end, _ := slices.BinarySearchFunc(s.bodyCues, tick+1, byTick)
	return s.bodyCues[first:end]
}

// bodyScript reads the cues in the order of their ticks, and so knows which bodies there are at each.
type bodyScript struct {
	*scenarioReader
	present   levels.Names
	newest    world.BodyID
	masses    map[world.BodyID]float64 // of those that are added
	tick      int64                    // of the cue that is being read
	lastTicks map[world.BodyID]int64   // in which bodies are removed
	read      func(*doc.Node, world.BodyID) world.Piece
}

// readBodyCues needs the level, and the cues in order. It notes every body that there ever is.
func (r *scenarioReader) readBodyCues(level *levels.Level, store *source.Store) {
	s := bodyScript{
		scenarioReader: r, present: level.Names, newest: level.World.NewestID(), read: level.Adder(store, r.problems),
		masses: map[world.BodyID]float64{}, lastTicks: map[world.BodyID]int64{},
	}
	r.bodies = levels.Names{}
	for key, pieces := range level.Names {
		r.bodies[key] = slices.Clone(pieces)
	}
	for _, cue := range r.pieceCues {
		item := r.pieceItems[cue]
		if r.problems.Full() || item.Get(movePiece) != nil {
			continue
		}
		f := levelCueKeys.Read(r.problems, item, "a cue")
		var ask func(*mover.Sim)
		s.tick = cue.tick
		switch key := f.One(item, levelCueKeys.Names()...); key {
		case pushBody:
			ask = s.push(f.Node(key))
		case radialImpulse:
			ask = s.blast(f.Node(key))
		case addBody:
			ask = s.add(f.Node(key))
		case removeBody:
			ask = s.remove(f.Node(key))
		}
		r.bodyCues = append(r.bodyCues, BodyCue{cue.tick, ask})
	}
}

// find returns the bodies that bear a name at this point of the run.
func (s *bodyScript) find(n *doc.Node) []levels.Named {
	if n != nil && s.present[spelling.Fold(n.Text)] == nil && s.bodies[spelling.Fold(n.Text)] != nil {
		s.problems.At(n.Pos, "%s has been removed by then; move this cue earlier", spelling.Quote(n.Text))
		return nil
	}
	found := s.present.Find(s.problems, n, "body")
	if i := slices.IndexFunc(found, func(p levels.Named) bool { return !p.Body }); i >= 0 {
		s.problems.At(n.Pos, "%v", notABody(found[i]))
	}
	return found
}

func notABody(piece levels.Named) error {
	return fmt.Errorf("the piece %s is not a body; give it body: {mass: …}", spelling.Quote(piece.Name))
}

func (s *bodyScript) push(n *doc.Node) func(*mover.Sim) {
	f := pushBodyKeys.Read(s.problems, n, pushBody)
	bodies, key := s.find(f.Node("name")), f.One(n, "impulse", "velocity")
	impulses := make([]physics.Impulse, len(bodies))
	for i := 0; i < len(bodies) && key != ""; i++ {
		impulses[i] = physics.Impulse{Linear: f.Vector(key), Point: f.Vector("point"), AtPoint: f.Has("point")}
		if key == "velocity" {
			impulses[i].Linear = impulses[i].Linear.Scale(cmp.Or(s.masses[bodies[i].ID], s.Level.world.MassOf(bodies[i].ID)))
		}
	}
	tick, lastTicks := s.tick, s.lastTicks
	return func(sim *mover.Sim) {
		for i, body := range bodies {
			if last, removed := lastTicks[body.ID]; !removed || last > tick { // a tick removes before it pushes
				sim.PushBody(body.ID, impulses[i])
			}
		}
	}
}

func (s *bodyScript) blast(n *doc.Node) func(*mover.Sim) {
	f := radialImpulseKeys.Read(s.problems, n, radialImpulse)
	center, radius, speed := f.Vector("center").MGL(), f.Number("radius"), f.Number("speed")
	return func(sim *mover.Sim) { sim.RadialImpulse(center, radius, speed) }
}

func (s *bodyScript) add(n *doc.Node) func(*mover.Sim) {
	if n.Get("body").Absent() {
		s.problems.WrongType(n, addBody, "a piece that has a body", "write one such as {sphere: {center: [0, 0, 300], radius: 20}, body: {mass: 2}}")
		return nil
	}
	s.newest++
	id, piece := s.newest, s.read(n, s.newest)
	if key := spelling.Fold(piece.Name); key != "" {
		s.bodies[key] = append(s.bodies[key], levels.Named{ID: id, Name: piece.Name, Body: true})
	}
	s.masses[id] = piece.Rigid.Mass
	return func(sim *mover.Sim) { sim.Edit(world.Edit{Body: id, Add: &piece}) }
}

func (s *bodyScript) remove(n *doc.Node) func(*mover.Sim) {
	if n.Kind == doc.Map {
		n = pushBodyKeys[:1].Read(s.problems, n, removeBody).Node("name")
	}
	bodies := s.find(n)
	for _, body := range bodies {
		delete(s.present, spelling.Fold(n.Text))
		s.lastTicks[body.ID] = s.tick
	}
	return func(sim *mover.Sim) {
		for _, body := range bodies {
			sim.Edit(world.Edit{Body: body.ID, Remove: true})
		}
	}
}

// bodyNamed finds the body that a formula names.
func (r *scenarioReader) bodyNamed(name string) (world.BodyID, error) {
	switch found := r.bodies[spelling.Fold(name)]; {
	case r.Level == nil || r.problems.Full():
		return 0, nil // the user has been told enough
	case found == nil:
		return 0, fmt.Errorf("unknown body %s; %s", spelling.Quote(name), spelling.Suggest(name, r.bodies.List()))
	case len(found) > 1:
		return 0, fmt.Errorf("%d pieces are named %s; give the body a name of its own", len(found), spelling.Quote(name))
	case !found[0].Body:
		return 0, notABody(found[0])
	default:
		return found[0].ID, nil
	}
}
