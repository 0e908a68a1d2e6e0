package ffi

import (
	"cmp"
	"time"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/standalone"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// liaison draws the characters of a Sim in this process.
type liaison interface {
	Pose(c *mover.Component) mover.Pose
	Animation(c *mover.Component) *animation.Data
	Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb
	BodyPose(id world.BodyID) (geom.Pose, bool)
	DrawTime() mover.Time
}

// local is the part of a driver that reads a Sim in this process.
type local struct {
	liaison
	sim *mover.Sim
}

func (l *local) authority() *mover.Sim { return l.sim }

func (l *local) steered(id mover.ID) *mover.Component { return l.sim.Character(id) }

func (l *local) World() *world.World { return l.sim.World() }

func (l *local) Animation(id mover.ID) *animation.Data {
	if c := l.sim.Character(id); c != nil {
		return l.liaison.Animation(c)
	}
	return nil
}

func (l *local) writeCharacters(a *axes, to []character) (count int32) {
	for c := range l.sim.Characters() {
		if count++; int(count) <= len(to) {
			to[count-1].describe(a, new(otherOf(c, l.Pose(c))))
		}
	}
	return count
}

func (s *sim) addEventsOf(own *mover.Sim) {
	for e := range own.Events() {
		s.addEvent(rollback.Event{Event: e})
	}
}

// offline draws between ticks after an update, and the latest tick after a single step.
type offline struct {
	local
	smooth *fixed.Liaison
	latest *standalone.Liaison
	period mover.Time
}

func (o *offline) update(elapsed time.Duration) error {
	o.liaison = o.smooth
	return o.smooth.Update(elapsed)
}

func (*offline) close() {}

// SimCreate is fw_sim_create.
//
//go:wasmexport fw_sim_create
func SimCreate(level, convention int32, tickRate float64) int32 {
	return guard(func() (int32, error) {
		s, err := newSim(level, convention)
		if err != nil {
			return 0, err
		}
		own := mover.NewSim(s.level.NewWorld(), mover.Options{})
		o := &offline{latest: standalone.New(own, standalone.Options{})}
		if o.smooth, err = fixed.New(own, fixed.Options{TickRate: tickRate, AfterTick: func(*mover.Frame) { s.addEventsOf(own) }}); err != nil {
			return 0, err
		}
		o.local, o.period, s.driver = local{o.latest, own}, mover.Seconds(1/cmp.Or(tickRate, 60)), o
		return newHandle(s, nil)
	})
}

// Tick is fw_tick.
//
//go:wasmexport fw_tick
func Tick(handle int32) int32 {
	yieldToCollector()
	return withSim(handle, func(s *sim) (int32, error) {
		o, ok := s.driver.(*offline)
		if !ok {
			return 0, failure(errorUnsupported, "only an offline sim is stepped by ticks; call update")
		}
		err := o.sim.Advance(o.period)
		o.liaison = o.latest
		s.addEventsOf(o.sim)
		return 0, err
	})
}
