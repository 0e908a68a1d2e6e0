// Package soak lets seeded bots roam a level, and reports what goes wrong.
//
// A life is half a minute of one bot, or of a few that meet. They start where earlier bots
// have stood, so together they spread over all that can be reached.
// The same options give the same report for any number of workers.
package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// MaxTicks bounds a run, and MaxTickRate its ticks a second.
	MaxTicks, MaxTickRate = 10_000_000_000, 1000

	// MaxTogether bounds the bots that share a life.
	MaxTogether = 32

	lifeSeconds = 30

	// One life in sharedEvery is shared.
	sharedEvery = 4

	// roundLives is how many lives pass before the places that they found become starts.
	roundLives = 16
)

// Options say what to soak, and for how long.
type Options struct {
	World  *world.World
	Set    *mover.Set
	Starts []mover.Spawn
	// Anywhere starts bots on every surface that has room, reachable or not.
	Anywhere bool
	Ticks    int64 // of all bots together; the last round may go beyond
	TickRate float64
	Seed     uint64
	Workers  int
	Together int // how many bots share some of the lives; under 2, all are alone
	Ignore   []Kind
	// Progress, if not nil, is told the ticks so far after each round.
	Progress func(ticks int64)
}

// soak is what every life reads.
type soak struct {
	Options
	level *detect.Level
}

func newSoak(o Options) *soak { return &soak{o, detect.NewLevel(o.World, o.TickRate)} }

// Run soaks a level. If the context ends first, the report is of the ticks until then.
func Run(ctx context.Context, o Options) (*Report, error) {
	if o.Ticks < 1 || o.Ticks > MaxTicks || !(o.TickRate >= 1 && o.TickRate <= MaxTickRate) {
		return nil, fmt.Errorf("the ticks must be from 1 to %d, and the tick rate from 1 to %d", int64(MaxTicks), MaxTickRate)
	}
	if o.Together < 0 || o.Together > MaxTogether {
		return nil, fmt.Errorf("from 1 to %d bots can be together", MaxTogether)
	}
	s := newSoak(o)
	places, report := newPlaces(s), &Report{Seed: o.Seed, Findings: []*Finding{}}
	for round := 0; report.Ticks < o.Ticks && ctx.Err() == nil; round++ {
		lives := make([]*life, roundLives)
		for i := range lives {
			dice := rand.New(rand.NewPCG(o.Seed, uint64(round*roundLives+i))) //nolint:gosec // seeded on purpose
			lives[i] = &life{soak: s, dice: dice, spawns: []mover.Spawn{places.pick(dice)}}
			if i%sharedEvery == 0 && o.Together > 1 && len(places.starts) > 0 {
				lives[i].spawns = places.pickGroup(dice)
			}
		}
		s.share(lives)
		for _, l := range lives {
			if l.err != nil {
				return nil, l.err
			}
			s.conclude(l, report, places)
		}
		if report.Area = places.area(); o.Progress != nil {
			o.Progress(min(report.Ticks, o.Ticks))
		}
	}
	kinds := detect.Kinds()
	slices.SortStableFunc(report.Findings, func(a, b *Finding) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
	return report, nil
}

func (s *soak) share(lives []*life) {
	var group sync.WaitGroup
	var taken atomic.Int64
	for range min(max(s.Workers, 1), len(lives)) {
		group.Go(func() {
			for i := taken.Add(1); i <= int64(len(lives)); i = taken.Add(1) {
				lives[i-1].live()
			}
		})
	}
	group.Wait()
}

// conclude adds a life to the report, and the places where it stood to the starts.
func (s *soak) conclude(l *life, report *Report, places *places) {
	for bot, inputs := range l.inputs {
		report.Bots, report.Ticks = report.Bots+1, report.Ticks+int64(len(inputs))
		if pit, found := places.pitOf(l, bot); found && !slices.Contains(s.Ignore, detect.Pit) {
			l.faults = append(l.faults, pit)
		}
		places.add(l.watcher.Stands(bot))
	}
	for _, f := range l.faults {
		report.add(f, l.shorten)
	}
}
