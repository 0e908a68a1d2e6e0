package compare

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/measure"
	"github.com/footwork-go/footwork/mover/world"
)

// leg is one part of the lap of the built-in course.
type leg struct {
	key, label string
	through    []waypoint
}

// waypoint is a place for the feet, and the buttons to hold on the way to it.
type waypoint struct {
	geom.Vec3
	hold mover.Buttons
}

func via(x, y, z float64, hold mover.Buttons) waypoint { return waypoint{geom.V(x, y, z), hold} }

var lapStart = geom.V(-300, 0, 0)

var legs = []leg{
	{"stairs", "Stairs", []waypoint{via(2400, 0, 200, 0)}},
	{"gap", "Jump over 3.5 m", []waypoint{via(3100, 0, 200, 0), via(3850, 0, 200, mover.Jump)}},
	{"corners", "Drop and corners", []waypoint{via(4000, -1240, 0, 0), via(2300, -1240, 0, 0), via(2300, -2500, 0, 0), via(1700, -2500, 0, 0)}},
	{"tunnel", "Low tunnel", []waypoint{via(650, -2500, 0, mover.Crouch)}},
	{"hill", "Hill, and slide down", []waypoint{via(100, -2900, 0, 0), via(-1850, -2900, 400, 0), via(-3300, -2900, 0, mover.Crouch)}},
	{"pool", "Pool", []waypoint{via(-3300, 300, 0, 0), via(-800, 300, 0, 0), via(-300, 0, 0, 0)}},
}

const (
	// legTimeout is how long a leg may take, and stuckAfter how long the driver goes on
	// without getting any nearer.
	legTimeout, stuckAfter = 60 * mover.Second, 3 * mover.Second
	typicalLapTime         = 60 * mover.Second
	floorGap               = 2.15 // cm, at which a walker rests
)

// lap drives one set round the course. The driver heads straight for each waypoint in
// turn, and is put at the end of any leg that it cannot finish.
type lap struct {
	sim       *mover.Sim
	character *mover.Component
	dt        mover.Time
	err       error

	toggles, wanted    mover.Buttons
	point              int
	nearest            float64
	legBegan, nearerAt mover.Time
	splits             []*float64 // for each leg so far; nil if it was given up
}

func newLap(set *mover.Set, course *world.World, dt mover.Time) (l *lap, err error) {
	l = &lap{sim: mover.NewSim(course, mover.Options{}), dt: dt, nearest: math.Inf(1)}
	for _, button := range set.Buttons() {
		if button.Toggle {
			l.toggles |= set.Button(button.Name)
		}
	}
	l.character, err = l.sim.Join(set, spawnOn(set, lapStart))
	return l, err
}

func spawnOn(set *mover.Set, feet geom.Vec3) mover.Spawn {
	return mover.Spawn{Position: mgl64.Vec3{feet.X, feet.Y, feet.Z + set.Shape().Half.Z + floorGap}}
}

func (l *lap) Rows() []*scenario.Row {
	return []*scenario.Row{scenario.NewRow("driver", l.sim.Tick(), l.sim.Now(), l.character, l.character.Events())}
}

// Next takes a tick, unless the lap is over.
func (l *lap) Next() bool {
	if len(l.splits) == len(legs) {
		return false
	}
	through := legs[len(l.splits)].through
	target := through[l.point]
	way := l.offsetTo(target)
	l.character.SetInput(mover.Input{Move: l.steer(way), Yaw: geom.Atan2(way.Y, way.X), Buttons: l.buttonsFor(target.hold)})
	l.err = cmp.Or(l.err, l.sim.Advance(l.dt))

	now, left := l.sim.Now(), l.offsetTo(target)
	if left.Len() < l.nearest-1 {
		l.nearest, l.nearerAt = left.Len(), now
	}
	// Only the end of a leg must be reached at its height: a jump or a drop may pass over the rest.
	last := l.point == len(through)-1
	pose, reach, patience := l.character.Pose(), l.character.Pose().Radius/2, stuckAfter
	if l.character.State().Shaped() { // it may be slow to come round, and unable to hit a point
		reach, patience = max(pose.HalfLength, pose.HalfWidth), 2*stuckAfter
	}
	passed := left.Len() < reach || left.Dot(way) < 0
	switch {
	case passed && !last:
		l.point, l.nearest = l.point+1, math.Inf(1)
	case passed && l.character.State().Feet().Z > target.Z-pose.HalfHeight:
		l.endLeg(new((now - l.legBegan).Seconds()))
	case now-l.nearerAt > patience || now-l.legBegan > legTimeout:
		end := through[len(through)-1].Vec3
		spawn := spawnOn(l.character.Set(), end)
		if next := len(l.splits) + 1; next < len(legs) && l.character.State().Shaped() {
			onward := legs[next].through[0].Sub(end)
			spawn.Yaw = geom.Atan2(onward.Y, onward.X)
		}
		l.err = cmp.Or(l.err, l.character.Respawn(spawn), l.sim.Advance(l.dt))
		l.wanted = 0 // a respawn turns toggles off
		l.endLeg(nil)
	}
	return true
}

// steer returns the push of the stick for a level way. A shaped body may drift, so the driver
// leans against that, and tips the stick along with its gravity.
func (l *lap) steer(way geom.Vec3) geom.Vec3 {
	const lookAhead = 1.0 // seconds
	s := l.character.State()
	if !s.Shaped() {
		return way.Unit()
	}
	up := geom.V(0, 0, 1)
	drift := s.Velocity().Flatten(up).Flatten(way.Unit()).Scale(lookAhead).ClampLen(way.Len())
	return geom.Between(up, s.Up()).Rotate(way.Sub(drift).Unit())
}

// buttonsFor returns the buttons to have down for those wanted to be on. One that toggles is
// pressed once at each change.
func (l *lap) buttonsFor(wanted mover.Buttons) mover.Buttons {
	changed := wanted ^ l.wanted
	l.wanted = wanted
	return wanted&^l.toggles | changed&l.toggles
}

func (l *lap) offsetTo(target waypoint) geom.Vec3 {
	return target.Sub(l.character.State().Feet()).Flatten(geom.V(0, 0, 1))
}

func (l *lap) endLeg(split *float64) {
	l.splits, l.point, l.nearest, l.legBegan = append(l.splits, split), 0, math.Inf(1), l.sim.Now()
}

// record adds the time of each leg, and of the whole lap, to a set's results.
func (l *lap) record(results map[string]measure.Result) {
	results["lap"] = measure.Result{Value: l.sim.Now().Seconds()}
	for i, split := range l.splits {
		switch key := "lap_" + legs[i].key; {
		case l.character.Set().Shape().Kind == world.NoShape: // it would go through the obstacles
			results[key], results["lap"] = measure.Result{Missing: "has no shape"}, measure.Result{Missing: "has no shape"}
		case split == nil:
			results[key], results["lap"] = measure.Result{Missing: "fails"}, measure.Result{Missing: "unfinished"}
		default:
			results[key] = measure.Result{Value: *split}
		}
	}
}
