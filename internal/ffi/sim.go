package ffi

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// driver is what differs between an offline sim, a client and a host.
type driver interface {
	update(elapsed time.Duration) error
	// authority returns the Sim that the caller may edit, or nil on a client.
	authority() *mover.Sim
	// steered returns a character that the caller may steer and read, or nil.
	steered(id mover.ID) *mover.Component
	writeCharacters(a *axes, to []character) (count int32)
	Animation(id mover.ID) *animation.Data
	Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb
	World() *world.World
	BodyPose(id world.BodyID) (geom.Pose, bool)
	DrawTime() mover.Time
	close()
}

type sim struct {
	busy   atomic.Bool
	axes   *axes
	level  level
	driver driver

	events   []rollback.Event
	messages queue
	steered  []*mover.Component
	pieces   []piece // as they were last listed
	waiting  waitingPieces
	limbs    []mover.Limb
	view     world.View
	hit      world.Hit
}

func newSim(handle, convention int32) (*sim, error) {
	l, badLevel := findLevel(handle)
	a, badAxes := axesOf(convention)
	return &sim{axes: a, level: l}, cmp.Or(badLevel, badAxes)
}

var (
	errBusy     = failure(errorBusy, "the sim is in another call: it takes one at a time")
	errOnClient = failure(errorUnsupported, "only the server can do that")
)

func withSim(handle int32, work func(*sim) (int32, error)) int32 {
	return guard(func() (int32, error) {
		s, err := find[*sim](handle, "a sim")
		if err != nil {
			return 0, err
		}
		if !s.busy.CompareAndSwap(false, true) {
			return 0, errBusy
		}
		defer s.busy.Store(false)
		return work(s)
	})
}

func withAuthority(handle int32, work func(*sim, *mover.Sim) (int32, error)) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		if own := s.driver.authority(); own != nil {
			return work(s, own)
		}
		return 0, errOnClient
	})
}

func (s *sim) character(id int32) (*mover.Component, error) {
	if c := s.driver.steered(mover.ID(id)); c != nil {
		return c, nil
	}
	if s.driver.authority() == nil {
		return nil, failure(errorHandle, "character %d is not this client's player", id)
	}
	return nil, errNoCharacter(id)
}

func errNoCharacter(id int32) error { return failure(errorHandle, "there is no character %d", id) }

func withCharacter(handle, id int32, work func(*sim, *mover.Component) (int32, error)) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		c, err := s.character(id)
		if err != nil {
			return 0, err
		}
		return work(s, c)
	})
}

// command is withCharacter for what a client may not do.
func command(handle, id int32, work func(*sim, *mover.Component) error) int32 {
	return withAuthority(handle, func(s *sim, _ *mover.Sim) (int32, error) {
		c, err := s.character(id)
		if err != nil {
			return 0, err
		}
		return 0, work(s, c)
	})
}

const maxEvents = 4096

func (s *sim) addEvent(e rollback.Event) {
	if len(s.events) == 2*maxEvents {
		s.events = slices.Delete(s.events, 0, maxEvents)
	}
	s.events = append(s.events, e)
}

func durationOf(seconds float64) (time.Duration, error) {
	const week = 7 * 24 * 3600
	if !(seconds >= 0) || !geom.Finite(seconds) {
		return 0, fmt.Errorf("a time is %v seconds", seconds)
	}
	return time.Duration(geom.Mul(min(seconds, week), 1e9) + 0.5), nil
}

// Update is fw_update.
//
//go:wasmexport fw_update
func Update(handle int32, elapsed float64) int32 {
	yieldToCollector()
	return withSim(handle, func(s *sim) (int32, error) {
		span, err := durationOf(elapsed)
		if err != nil {
			return 0, err
		}
		return 0, s.driver.update(span)
	})
}

type spawn struct {
	position vector
	yaw      float64
}

func (s *sim) spawnAt(p unsafe.Pointer) mover.Spawn {
	if at := (*spawn)(p); at != nil {
		return mover.Spawn{Position: s.axes.in(at.position).MGL(), Yaw: s.axes.yawIn(at.yaw)}
	}
	return s.level.Spawn()
}

// Place is fw_place.
//
//go:wasmexport fw_place
func Place(handle int32, name, into unsafe.Pointer) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		text, err := textAt(name)
		at, found := s.level.Place(cmp.Or(text, s.level.Places[0].Name))
		if err != nil || !found {
			return 0, cmp.Or(err, fmt.Errorf("the level has no place named %q", text))
		}
		return 0, store(into, spawn{s.axes.out(geom.FromMGL(at.Position)), s.axes.yawOut(at.Yaw)})
	})
}

// admit returns a set that a character is about to have. A host offers it to its clients first.
func (s *sim) admit(handle int32) (*mover.Set, error) {
	design, err := findSet(handle)
	if err != nil {
		return nil, err
	}
	if h, ok := s.driver.(interface{ offer(*defs.Design) error }); ok {
		err = h.offer(design)
	}
	return design.Set, err
}

// Join is fw_join.
//
//go:wasmexport fw_join
func Join(handle, set int32, at unsafe.Pointer) int32 {
	return withAuthority(handle, func(s *sim, own *mover.Sim) (int32, error) {
		admitted, err := s.admit(set)
		if err != nil {
			return 0, err
		}
		c, err := own.Join(admitted, s.spawnAt(at))
		if err != nil {
			return 0, err
		}
		return int32(c.ID()), nil
	})
}

// Leave is fw_leave.
//
//go:wasmexport fw_leave
func Leave(handle, id int32) int32 {
	return command(handle, id, func(_ *sim, c *mover.Component) error { c.Leave(); return nil })
}

// Respawn is fw_respawn.
//
//go:wasmexport fw_respawn
func Respawn(handle, id int32, at unsafe.Pointer) int32 {
	return command(handle, id, func(s *sim, c *mover.Component) error { return c.Respawn(s.spawnAt(at)) })
}

// SwapSet is fw_swap_set.
//
//go:wasmexport fw_swap_set
func SwapSet(handle, id, set int32) int32 {
	return command(handle, id, func(s *sim, c *mover.Component) error {
		admitted, err := s.admit(set)
		if err == nil {
			c.SwapSet(admitted)
		}
		return err
	})
}
