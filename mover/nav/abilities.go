package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxDrop, in cm, is the furthest down that a link is looked for, and as far up.
	maxDrop = 1000.0
	// heightStep, in cm, is how finely a set's reach is known by height.
	heightStep = 50.0
	// maxRunUp, in cm, is the longest run before a takeoff.
	maxRunUp = 800.0
	// maxLeap, in cm, is the furthest across that a jump is looked for.
	maxLeap = 2000.0
)

// abilities is what a set has been seen to do on open ground. It only saves trials that would fail.
type abilities struct {
	set      *mover.Set
	navWalks bool

	spawner   *mover.Component
	spawnSim  *mover.Sim
	leaps     []leap // the plainest first; nil until they are needed
	responses map[mover.ModeName]response
}

// A leap is what comes of running off a cliff in some style. Lengths are in cm.
type leap struct {
	style
	runUp    float64                           // to nearly full speed
	toApex   float64                           // from the takeoff to the top of the first jump
	apex     float64                           // of the feet
	ledge    float64                           // the highest that it gets onto
	furthest [2*maxDrop/heightStep + 1]float64 // that it comes at each height or above, from -maxDrop
}

func (c *Crowd) abilitiesOf(set *mover.Set) *abilities {
	if c.abilities[set] == nil {
		c.abilities[set] = &abilities{set: set, navWalks: slices.Contains(set.Modes(), "nav_walking"), responses: map[mover.ModeName]response{}}
	}
	return c.abilities[set]
}

// spawn returns a new character of the set.
func (a *abilities) spawn(spawn mover.Spawn) mover.Character {
	if a.spawner == nil {
		a.spawnSim = mover.NewSim(new(world.World), mover.Options{})
		a.spawner, _ = a.spawnSim.Join(a.set, mover.Spawn{}) // the set has characters already
	}
	if a.spawner.Respawn(spawn) != nil {
		return mover.Character{ID: a.spawner.ID(), Set: a.set, State: *a.spawner.State()}
	}
	joins := a.spawnSim.NextFrame(usualPace.tick).Joins
	return joins[len(joins)-1]
}

// stand starts a trial with a character at rest on a point.
func (a *abilities) stand(t *trial, feet geom.Vec3, heading vec2.Vec) {
	const hover, patience = 2, 30 // cm, steers
	yaw := geom.Atan2(heading.Y, heading.X)
	t.start(a.spawn(mover.Spawn{Position: feet.AddScaled(up, a.set.Shape().Half.Z+hover).MGL(), Yaw: yaw}))
	for range patience {
		if t.advance(mover.Input{Yaw: yaw}); t.who.State().Grounded() || t.who.Mode() == mover.Swimming {
			break
		}
	}
}

// reaches reports whether a place so far across and up may be within the leap's reach.
func (l *leap) reaches(across, rise, slack float64) bool {
	grab := max(l.ledge-l.apex, 0)
	i := int(geom.Clamp((rise-grab+maxDrop)/heightStep, 0, float64(len(l.furthest)-1)))
	return rise <= max(l.ledge, l.apex)+heightStep && across <= l.furthest[i]+slack
}

// measure tries each use of the set's buttons, and keeps those that get further or higher than the plainer ones.
func (a *abilities) measure() (ticks int) {
	const mostJumps = 4
	var best leap
	keep := func(s style) bool {
		l, better := a.leapIn(s, &ticks), len(a.leaps) == 0
		for i, across := range l.furthest {
			better = better || across > best.furthest[i]+heightStep
			best.furthest[i] = max(best.furthest[i], across)
		}
		if better = better || l.ledge > best.ledge; better {
			a.leaps, best.ledge = append(a.leaps, l), max(best.ledge, l.ledge)
		}
		return better
	}
	jumps := 0
	for keep(style{}); jumps < mostJumps && keep(style{jumps: jumps + 1}); {
		jumps++
	}
	for i := range a.set.Buttons() {
		if button := mover.Buttons(1) << i; button != mover.Jump && !keep(style{jumps: jumps, hold: button}) {
			keep(style{jumps: jumps, tap: button})
		}
	}
	return ticks
}

func (a *abilities) leapIn(s style, ticks *int) leap {
	const wide, nearlyFull = 1e5, 0.95
	slab := func(from, to, top float64) world.Piece {
		return world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(from, -wide, -wide), Max: geom.V(to, wide, top)})}
	}
	l, east := leap{style: s}, vec2.Vec{X: 1}
	try := func(runUp, lead float64, watch func(*mover.State), pieces ...world.Piece) geom.Vec3 {
		w, _ := world.New(pieces...) // they are within the limits
		t := trial{still: newStillWorld(w, 0), mesh: &Mesh{}, pace: usualPace}
		a.stand(&t, geom.V(-runUp, 0, 0), east)
		t.watch = watch
		t.run(maneuver{style: s, heading: east, lead: lead, target: geom.V(0, 0, overrun-maxDrop)})
		if *ticks += t.ticks; !t.who.State().Grounded() {
			return geom.Vec3{}
		}
		return t.who.State().Feet()
	}
	topSpeed, rising := 0.0, true
	try(maxRunUp, 0, func(state *mover.State) {
		feet, v := state.Feet(), state.Velocity()
		if feet.X < 0 && v.X*nearlyFull > topSpeed {
			topSpeed, l.runUp = v.X, feet.X+maxRunUp
		}
		if rising = rising && (state.Grounded() || v.Z > 0); rising {
			l.toApex = max(feet.X, 0)
		}
		for i := 0; i < len(l.furthest) && geom.Mul(float64(i), heightStep)-maxDrop <= feet.Z; i++ {
			l.furthest[i] = geom.Clamp(feet.X, l.furthest[i], maxLeap)
		}
		l.apex = geom.Clamp(feet.Z, l.apex, maxDrop)
	}, slab(-wide, 0, 0))
	l.runUp = min(l.runUp+heightStep, maxRunUp)
	for height := math.Ceil(l.apex/heightStep) * heightStep; s.jumps > 0 && height <= maxDrop; height += heightStep {
		climbs := func(lead float64) bool {
			return try(l.runUp+lead, lead, nil, slab(-wide, wide, 0), slab(a.set.Shape().Half.X, wide, height)).Z >= height-heightStep/2
		}
		if !climbs(l.earlyLead()) && !climbs(0) {
			break
		}
		l.ledge = height
	}
	return l
}

// earlyLead is how far before a wall to jump, so as to meet it near the top of the jump.
func (l *leap) earlyLead() float64 { return geom.Mul(l.toApex, 0.6) }
