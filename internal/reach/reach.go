// Package reach finds out which of a level's places a set can get to, by playing it.
//
// The search keeps the cheapest way that it knows into each cell of the level. Over and over it goes
// back to one of them and plays on from there, with the real tick and random inputs. So a route is a
// proof, and a place that is not found may still have one.
// The same options give the same report for any number of workers.
package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxTicks bounds a search, and so its memory.
	maxTicks = 1_000_000_000
	// rolloutsPerRound is how many rollouts pass before what they found can be built on.
	rolloutsPerRound = 64
	// improveSeconds is how long play goes on after the last place is found, for the sake of plainer routes.
	improveSeconds = 10_000
	// mapSeconds is how long it goes on with no new ground before a map is taken as whole.
	mapSeconds = 20_000
	// maxSnapshots caps the snapshots that are kept, with one more counted for each rigid body.
	maxSnapshots = 200_000
)

// Options say what to search, and for how long.
type Options struct {
	Level  *defs.Level
	Design *defs.Design
	From   defs.Place
	// Map goes on after every place has been found, until no new ground turns up. It changes no route.
	Map      bool
	Ticks    int64 // the most to simulate; the last round may go beyond
	TickRate float64
	Seed     uint64
	Workers  int
	// Progress, if not nil, is told the ticks and the places found so far, after each round.
	Progress func(ticks int64, found int)
}

// search is what every rollout reads. It changes only between rounds.
type search struct {
	Options
	set     *mover.Set
	dt      mover.Time
	spawn   mover.Spawn
	world   *world.World
	grid    grid
	goals   []*goal
	archive *archive
	players []*player // one for each worker
	pool    *workers.Pool

	snapshots int
}

// Run searches a level.
func Run(ctx context.Context, o Options) (*Report, error) {
	if o.Ticks < 1 || o.Ticks > maxTicks {
		return nil, fmt.Errorf("--ticks is %d, but must be from 1 to %d", o.Ticks, maxTicks)
	}
	if !(o.TickRate >= 1 && o.TickRate <= 1000) {
		return nil, fmt.Errorf("--tick-rate is %g, but must be from 1 to 1000", o.TickRate)
	}
	s := &search{Options: o, set: o.Design.Set, dt: mover.Seconds(1 / o.TickRate), spawn: o.From.Spawn}
	if err := s.start(); err != nil {
		return nil, err
	}
	s.pool = workers.New(len(s.players))
	defer s.pool.Close()
	ticks, err := s.explore(ctx)
	if err != nil {
		return nil, err
	}
	return s.report(ctx, ticks)
}

// start makes the world, the players, the goals and the first node.
func (s *search) start() (err error) {
	if shape := s.set.Shape(); s.set.Shaped() && shape.Kind != world.NoShape { // a place is for the usual capsule
		s.spawn.Position[2] += shape.Half.Z - settings.Default().CapsuleHalfHeight
	}
	// A set that needs a navmesh gets the one that its routes will.
	whole := defs.Scenario{Level: s.Level, Characters: []defs.Character{{Design: s.Design, Spawn: s.spawn}}, Ticks: 300, Step: mover.Second}
	if s.world, err = scenario.NewWorld(&whole); err != nil {
		return err
	}
	for range min(max(s.Workers, 1), rolloutsPerRound) {
		p, err := newPlayer(s, mover.Options{})
		if err != nil {
			return err
		}
		s.players = append(s.players, p)
	}
	first, root := s.players[0], &node{step: step{yaw: s.spawn.Yaw}, snapshot: new(mover.Snapshot)}
	first.sim.Save(root.snapshot)
	first.play(step{yaw: s.spawn.Yaw, ticks: s.ticksIn(2)})
	for _, place := range s.Level.Places {
		s.goals = append(s.goals, newGoal(s, place, first.State(), root))
	}
	s.grid, s.archive = newGrid(s), newArchive(root)
	return first.err
}

func (s *search) ticksIn(seconds float64) int { return max(int(geom.Mul(seconds, s.TickRate)+0.5), 1) }

// each calls do with the numbers from 0 to n-1, on all workers.
func (s *search) each(n int, do func(p *player, i int)) (err error) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	s.pool.Options().Parallel(len(s.players), func(worker int) {
		for i := range next {
			do(s.players[worker], i)
		}
	})
	for _, p := range s.players {
		err = cmp.Or(err, p.err)
	}
	return err
}

var errInterrupted = errors.New("interrupted")

// explore plays rounds of rollouts until there is nothing left to find, or no ticks to find it with.
func (s *search) explore(ctx context.Context) (ticks int64, err error) {
	rng := rand.New(rand.NewPCG(s.Seed, 0)) //nolint:gosec // seeded on purpose
	var lackedAt, grewAt int64              // when a place was last missing, and when new ground was last found
	for open := s.goals; ticks < s.Ticks; {
		watched := s.goals
		if ticks-lackedAt > int64(s.ticksIn(improveSeconds)) {
			if watched = nil; !s.Map || ticks-grewAt > int64(s.ticksIn(mapSeconds)) {
				break
			}
		}
		if ctx.Err() != nil {
			return 0, errInterrupted
		}
		rollouts := make([]*rollout, rolloutsPerRound)
		for i := range rollouts {
			rollouts[i] = s.plan(rng, open, watched)
		}
		if err := s.each(len(rollouts), func(p *player, i int) { rollouts[i].run(p) }); err != nil {
			return 0, err
		}
		ground := len(s.archive.ground)
		for _, r := range rollouts {
			ticks += s.collect(r)
		}
		if len(s.archive.ground) > ground {
			grewAt = ticks
		}
		if len(open) > 0 {
			open, lackedAt = unfound(open), ticks
		}
		if s.Progress != nil {
			s.Progress(min(ticks, s.Ticks), len(s.goals)-len(open))
		}
	}
	return ticks, nil
}

// plan chooses where a rollout starts, and whether it heads for a goal.
func (s *search) plan(rng *rand.Rand, open, watched []*goal) *rollout {
	r := &rollout{search: s, watched: watched, rng: rand.New(rand.NewPCG(s.Seed, rng.Uint64()))} //nolint:gosec // seeded on purpose
	if len(open) == 0 {
		open = watched
	}
	if len(open) > 0 && rng.IntN(2) == 0 {
		r.goal = open[rng.IntN(len(open))]
	}
	switch roll := rng.IntN(10); {
	case r.goal != nil && roll < 6:
		r.from = s.archive.pickNear(rng, r.goal.feet, s.grid.width)
	case r.goal == nil && roll < 4 || roll == 9:
		r.from = s.archive.pickGround(rng)
	default:
		r.from = s.archive.pickRare(rng)
	}
	return r
}

// collect takes in what a rollout found, and returns the ticks that it took.
func (s *search) collect(r *rollout) int64 {
	if r.snapshot != nil && r.from.snapshot == nil {
		r.from.snapshot, s.snapshots = r.snapshot, s.snapshots+1+s.Level.Bodies
	}
	for _, v := range r.visits {
		s.archive.add(v)
	}
	for _, a := range r.approaches {
		a.goal.consider(a)
	}
	return r.ticks
}
