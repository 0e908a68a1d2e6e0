// Package soak lets seeded bots roam a level, and reports what goes wrong.
//
// A bot lives for half a minute, alone, and starts where an earlier one has stood, so
// together they spread over all that can be reached. A life ends at its first finding.
// The same options give the same report for any number of workers.
package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/footwork-go/footwork/internal/tool/soak/plain"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// MaxTicks bounds a run, and MaxTickRate its ticks a second.
	MaxTicks, MaxTickRate = 10_000_000_000, 1000

	lifeSeconds = 30

	// roundLives is how many bots live before the places that they found become starts.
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
	Ignore   []Kind
	// Progress, if not nil, is told the ticks so far after each round.
	Progress func(ticks int64)
}

// soak is what every life reads.
type soak struct {
	Options
	level  *plain.Level
	step   mover.Time
	lowest float64 // a bot whose head is below this has fallen out of the level
}

func newSoak(o Options) *soak {
	return &soak{Options: o, level: plain.New(o.World), step: mover.Seconds(1 / o.TickRate), lowest: o.World.Bounds().Min.Z}
}

// ticksIn returns the ticks in a span of seconds, and at least one.
func (s *soak) ticksIn(seconds float64) int { return max(int(seconds*s.TickRate), 1) }

// Run soaks a level. If the context ends first, the report is of the ticks until then.
func Run(ctx context.Context, o Options) (*Report, error) {
	if o.Ticks < 1 || o.Ticks > MaxTicks || !(o.TickRate >= 1 && o.TickRate <= MaxTickRate) {
		return nil, fmt.Errorf("the ticks must be from 1 to %d, and the tick rate from 1 to %d", int64(MaxTicks), MaxTickRate)
	}
	s := newSoak(o)
	places, report := newPlaces(s), &Report{Seed: o.Seed, Findings: []*Finding{}}
	for report.Ticks < o.Ticks && ctx.Err() == nil {
		lives := make([]*life, roundLives)
		for i := range lives {
			dice := rand.New(rand.NewPCG(o.Seed, uint64(report.Bots+i))) //nolint:gosec // seeded on purpose
			lives[i] = &life{soak: s, dice: dice, spawn: places.pick(dice)}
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
	slices.SortStableFunc(report.Findings, func(a, b *Finding) int { return slices.Index(Kinds(), a.Kind) - slices.Index(Kinds(), b.Kind) })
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
	report.Bots, report.Ticks = report.Bots+1, report.Ticks+int64(len(l.inputs))
	if l.finding == nil {
		l.finding = places.pitOf(l)
	}
	places.add(l)
	if f := l.finding; f != nil && !slices.Contains(s.Ignore, f.Kind) && report.add(f) {
		f.take = l.shorten()
	}
}
