package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
)

// predictionRange, in cm, is how far from a character a prediction with bases looks for others.
const predictionRange = 5000

// predictor runs copies of a character and its bases ahead, in the world of another Sim, which it never edits.
type predictor struct {
	*Sim
	copies []*Component
	frame  Frame
}

// predictWithBases is [Sim.Predict] for a character that rides another or is near an immovable one,
// and reports whether it is such a one. Those go on with their latest inputs, and so do their riders.
func (sim *Sim) predictWithBases(who *Character, dt Time, samples []Sample) bool {
	if !sim.othersFresh {
		sim.buildBroadphase()
	}
	base := who.Set.BaseOf(&who.State)
	near := func(p *collide.Proxy) bool {
		return p.Shape.Center.Distance(who.State.position) < predictionRange+p.Shape.Half.Len()
	}
	under := sim.rides.find(base)
	moves := func(own *ride) bool {
		return own != nil && (under != nil && own.root == under.root || own.root.Layers&collide.Immovable != 0 && near(&own.root.Proxy))
	}
	needed := base >= collide.FirstBody
	for i := range sim.rides.all {
		needed = needed || moves(&sim.rides.all[i])
	}
	if !needed {
		return false
	}
	p := sim.acquirePredictor()
	defer func() { sim.predictor = p }()
	stay := func(other Proxy) {
		if other.Moved = (geom.Vec3{}); other.Layers != 0 && other.ID != who.ID && near(new(other.internal())) {
			p.proxies = append(p.proxies, other)
		}
	}
	own := p.add(who)
	for _, c := range sim.characters {
		if c.id != who.ID && (c.id.body() == base || moves(sim.rides.find(c.id.body()))) {
			p.add(&Character{c.id, c.set, c.state, c.input})
		} else {
			stay(c.state.Proxy(c.id))
		}
	}
	for _, other := range sim.proxies {
		stay(other)
	}
	p.reserve()
	for i := range samples {
		p.frame = Frame{DT: dt, Faults: p.frame.Faults[:0]}
		p.stepCharacters(&p.frame)
		p.now += dt
		worker := p.scheduler.workers[0]
		worker.affects, worker.pushes = worker.affects[:0], worker.pushes[:0]
		samples[i] = Sample{Time(i+1) * dt, own.Mode(), own.state}
	}
	return true
}

func (sim *Sim) acquirePredictor() *predictor {
	p := sim.predictor
	if sim.predictor = nil; p == nil {
		p = &predictor{Sim: newSimWithoutBodies(sim.world, Options{UncappedPiles: sim.options.UncappedPiles})}
	}
	p.now, p.tick, p.lastDT, p.characters, p.ids, p.proxies = sim.now, sim.tick, sim.lastDT, p.characters[:0], p.ids[:0], p.proxies[:0]
	return p
}

// add puts a copy of a character in its place among the others.
func (p *predictor) add(who *Character) *Component {
	if len(p.copies) == len(p.characters) {
		p.copies = append(p.copies, &Component{sim: p.Sim})
	}
	c := p.copies[len(p.characters)]
	i, _ := p.search(who.ID)
	c.id, c.set = who.ID, nil
	c.load(who)
	p.insertCharacter(i, c)
	return c
}
