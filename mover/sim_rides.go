package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Characters are stepped in waves: the immovable ones, then all who ride nobody, then their riders
// level by level. After each wave, its bases are put where they have ended. A rider thus sees its
// base as it sees a platform. While nobody rides or is immovable, there is one wave and no ride.

// The first two waves.
const (
	immovableWave = iota
	usualWave
)

// ridePlan is the working space from which a tick's rides are made.
type ridePlan struct {
	bodies    []world.BodyID // of those that need a ride, in any order and perhaps twice
	newcomers []*Component   // walkers that have been put somewhere, and may be on top of a character
	lifts     []*Component   // shapes that are rising through the air
	above     []collide.Pair // each of those, with each character in the air just over it
	respawned []ID           // in the frame that is being stepped
	wave      []int32
	lastWave  int
}

func (p *ridePlan) reset() {
	p.bodies, p.newcomers, p.lifts, p.above = p.bodies[:0], p.newcomers[:0], p.lifts[:0], p.above[:0]
}

// reserveRides makes room for the rides of a usual match, so that a tick does not allocate.
func (sim *Sim) reserveRides(characters int) {
	const usualRides = 64
	p, n := &sim.plan, min(characters, usualRides)
	p.bodies, p.newcomers, p.wave = slices.Grow(p.bodies[:0], 4*n), slices.Grow(p.newcomers[:0], characters), slices.Grow(p.wave[:0], characters)
	p.lifts, p.above = slices.Grow(p.lifts[:0], characters), slices.Grow(p.above[:0], n)
	sim.rides.all = slices.Grow(sim.rides.all[:0], max(n, characters/4)) // in a dense crowd, many land on others
}

// noteRider lists a character and its base, if it rides another or is immovable.
func (p *ridePlan) noteRider(c *Component) {
	s := &c.state
	base := c.set.BaseOf(s)
	if seat := c.set.seatOf(s); seat != nil && seat.Mount != 0 {
		p.bodies = append(p.bodies, c.id.body(), seat.Mount)
	}
	p.note(c.id, base, s.layers)
	if s.has(flagUnsettled) && base < collide.FirstBody && c.set.modes[s.mode].traits.OnGround {
		p.newcomers = append(p.newcomers, c)
	}
	if s.flags&(flagShaped|flagGrounded) == flagShaped && s.layers != 0 && s.layers&(collide.Immovable|collide.Seated) == 0 && s.moved.Dot(s.up) > 0 {
		p.lifts = append(p.lifts, c)
	}
}

func (p *ridePlan) note(id ID, base world.BodyID, layers uint64) {
	if base >= collide.FirstBody || layers&collide.Immovable != 0 {
		p.bodies = append(p.bodies, id.body(), base)
	}
}

// planRides works out who carries whom, of the characters that have been noted.
func (sim *Sim) planRides() {
	p, r := &sim.plan, sim.rides
	for _, lift := range p.lifts {
		p.above = sim.others.Above(lift.id.body(), p.above)
	}
	for _, pair := range p.above {
		p.bodies = append(p.bodies, pair.Upper, pair.Lower)
	}
	if r.all = r.all[:0]; len(p.bodies) == 0 {
		return
	}
	slices.Sort(p.bodies)
	for _, body := range slices.Compact(p.bodies) {
		sim.addRide(body)
	}
	r.linkSeats(true, p.respawned)
	r.linkSeats(false, nil)
	for i := len(r.all) - 1; i >= 0; i-- { // in a cycle, the lowest id comes last and is not carried
		r.linkFooting(&r.all[i])
	}
	for _, pair := range p.above {
		if own, lift := r.find(pair.Upper), r.find(pair.Lower); own.base == nil && own.mayRide(lift) {
			own.base, own.aloft = lift, true
		}
	}
	p.lastWave = usualWave
	for i := range r.all {
		own := &r.all[i]
		own.findWave()
		if p.lastWave = max(p.lastWave, own.wave); own.base != nil {
			own.base.carries = true
			sim.others.Link(own.body(), own.base.body(), own.root.ID, own.seated)
		}
	}
}

func (sim *Sim) addRide(body world.BodyID) {
	id, isCharacter := CharacterOf(body)
	if !isCharacter || id.body() != body {
		return
	}
	var own ride
	if c := sim.Character(id); c != nil {
		own.who = &c.actor
		own.read()
	} else if proxy := sim.others.Find(body); proxy != nil {
		own.Proxy, own.to = *proxy, geom.Pose{Position: proxy.Shape.Center, Rotation: geom.FromBasis(proxy.Shape.Forward, proxy.Shape.Up)}
	} else {
		return
	}
	own.from = own.to
	sim.rides.all = append(sim.rides.all, own)
}

// read takes the character's present state as the end of the ride.
func (own *ride) read() {
	s := &own.who.state
	own.Proxy, own.to, own.teleports = s.Proxy(own.who.id).internal(), geom.Pose{Position: s.position, Rotation: s.Rotation()}, s.teleports
	own.Base = own.who.set.BaseOf(s)
}

// seat returns the seat that the character has or has asked for, or nil.
func (own *ride) seat() *seat {
	if own.who != nil {
		if s := own.who.set.seatOf(&own.who.state); s != nil && s.Mount != 0 {
			return s
		}
	}
	return nil
}

// linkSeats keeps the seats that are taken, or grants those that have been asked for, the lowest id first.
func (r *rides) linkSeats(taken bool, respawned []ID) {
	for i := range r.all {
		own := &r.all[i]
		seat := own.seat()
		if seat == nil || seat.Taken != taken {
			continue
		}
		switch mount := r.find(seat.Mount); {
		case mount == nil || slices.Contains(respawned, ID(mount.ID)):
			own.refusal = "the mount has gone"
		case !own.mayRide(mount):
			own.refusal = "the mount is seated on this character"
		case !taken && r.occupied(mount, seat.Offset, max(min(own.Shape.Half.X, own.Shape.Half.Y), collide.MinSize)):
			own.refusal = "the seat is taken"
		default:
			own.base, own.seated = mount, true
		}
	}
}

// occupied reports whether someone has a seat within a distance of an offset.
func (r *rides) occupied(mount *ride, offset geom.Vec3, within float64) bool {
	for i := range r.all {
		if other := &r.all[i]; other.base == mount && other.seat().Offset.Distance(offset) < within {
			return true
		}
	}
	return false
}

// linkFooting links a character to the one that it stands on or holds on to.
func (r *rides) linkFooting(own *ride) {
	base := r.find(own.Base)
	if base == nil || own.base != nil || !own.mayRide(base) {
		return
	}
	if own.who == nil {
		own.seated = own.Layers&collide.Seated != 0
	} else if seat := own.seat(); seat != nil && seat.Taken {
		return
	}
	holds := own.who != nil && !own.who.state.Grounded()
	if own.seated || holds || base.Layers&collide.Immovable != 0 || collide.StandsOn(&own.Shape, own.Up, &base.Shape) {
		own.base = base
	}
}

// mayRide reports whether a base is not itself carried by the character.
func (own *ride) mayRide(base *ride) bool {
	for level := 0; base != nil; base, level = base.base, level+1 {
		if base == own || level == collide.MaxLevels {
			return false
		}
	}
	return true
}

func (own *ride) findWave() {
	for own.root = own; own.root.base != nil; own.wave++ {
		if own.root = own.root.base; own.wave == collide.MaxLevels {
			own.base, own.seated, own.root, own.wave, own.refusal = nil, false, own, 0, "too many characters carry one another"
			break
		}
	}
	if own.root.Layers&collide.Immovable == 0 {
		own.wave += usualWave
	}
}

// standNewcomers gives a floor to those who have been put on top of a character, so that it carries
// them from their first tick. It reports whether there were any.
func (sim *Sim) standNewcomers() (found bool) {
	for _, c := range sim.plan.newcomers {
		s := sim.acquireScratch(c.id, c.set, &c.state, &Input{}, c.Now(), true)
		if t := s.tick; t.collidesWithCharacters() && t.s.velocity.Dot(t.s.up) <= 0 {
			t.standOnArrival(t.Settings().MaxStepHeight)
		}
		if s.state.floor.Body >= collide.FirstBody {
			c.state, found = s.state, true
		}
		sim.releaseScratch(s)
	}
	return found
}

// stepCharacters steps everyone, bases before their riders.
func (sim *Sim) stepCharacters(f *Frame) {
	if sim.buildBroadphase(); sim.standNewcomers() {
		sim.buildBroadphase()
	}
	sim.plan.respawned = sim.plan.respawned[:0]
	sim.scheduler.beginTick(f.DT)
	if len(sim.rides.all) == 0 {
		sim.others.PropagatePushes(sim.world, sim.now, sim.now+f.DT)
		sim.scheduler.step(sim.charactersOf(usualWave))
		sim.finishBatches(f)
		return
	}
	sim.rides.seconds = f.DT.Seconds()
	sim.steerMounts()
	for wave := immovableWave; wave <= sim.plan.lastWave; wave++ {
		if wave == usualWave {
			sim.others.PropagatePushes(sim.world, sim.now, sim.now+f.DT)
		}
		sim.scheduler.step(sim.charactersOf(wave))
		sim.finishBatches(f)
		if wave < sim.plan.lastWave {
			sim.settleBases(wave)
		}
	}
}

// steerMounts gives each mount the input of the rider that steers it, from the top of a stack down.
func (sim *Sim) steerMounts() {
	for wave := sim.plan.lastWave; wave > immovableWave; wave-- {
		for i := range sim.rides.all {
			own := &sim.rides.all[i]
			seat := own.seat()
			if own.wave != wave || !own.seated || seat == nil || !seat.Steers || own.base.who == nil || own.base.steered {
				continue
			}
			place, _ := sim.search(own.who.id)
			input := sim.scheduler.inputOf(place)
			if own.steered {
				input = &own.steering
			}
			own.base.steering, own.base.steered = own.base.who.set.TranslateInput(own.who.set, *input), true
			own.base.who.steering = &own.base.steering
		}
	}
}

// charactersOf lists the characters of a wave, by their places among all.
func (sim *Sim) charactersOf(wave int) []int32 {
	list, rides := sim.plan.wave[:0], sim.rides.all
	if wave != usualWave {
		for i := range rides {
			if rides[i].wave == wave && rides[i].who != nil {
				place, _ := sim.search(rides[i].who.id)
				list = append(list, int32(place))
			}
		}
		return list
	}
	for place, id := range sim.ids {
		for len(rides) > 0 && ID(rides[0].ID) < id {
			rides = rides[1:]
		}
		if len(rides) == 0 || ID(rides[0].ID) != id || rides[0].wave == wave {
			list = append(list, int32(place))
		}
	}
	return list
}

// settleBases ends the rides of a wave's bases, and shows later waves where they and their riders now are.
func (sim *Sim) settleBases(wave int) {
	all, moved := sim.rides.all, false
	for i := range all {
		if own := &all[i]; own.wave == wave && (own.carries || own.Layers&collide.Immovable != 0) {
			own.end()
			sim.others.Settle(&own.Proxy)
			sim.unsolid.Settle(&own.Proxy)
			moved = true
		}
	}
	if !moved {
		return
	}
	for i := range all {
		if base := all[i].base; base != nil && base.wave == wave && !all[i].aloft {
			sim.others.Carry(all[i].body(), base.from, base.to)
		}
	}
	sim.others.Refresh()
	sim.unsolid.Refresh()
}

// end notes where the character's tick has left it. A proxy is taken to move as it last did.
func (own *ride) end() {
	if own.who == nil {
		own.Shape.Center = own.Shape.Center.Add(own.Moved)
		own.to.Position = own.Shape.Center
		return
	}
	before, teleports := own.Shape, own.teleports
	if own.read(); own.teleports != teleports {
		own.from = own.to
		return
	}
	if before.Kind != own.Shape.Kind || before.Half != own.Shape.Half {
		before.Forward, before.Up = own.Shape.Forward, own.Shape.Up
		own.growth = own.Up.Scale(own.Shape.Extent(own.Up) - before.Extent(own.Up))
	}
}
