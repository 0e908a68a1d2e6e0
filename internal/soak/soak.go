// Package soak lets seeded bots roam a level, and reports what goes wrong.
//
// An episode is half a minute of one bot, or of a few that meet. They start where earlier bots
// have stood, so together they spread over all that can be reached.
// The same options give the same report for any number of workers.
package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// MaxTicks bounds a run, and MaxTickRate its ticks a second.
	MaxTicks, MaxTickRate = 10_000_000_000, 1000

	// MaxTogether bounds the bots that share an episode.
	MaxTogether = 32

	episodeSeconds = 30

	// One episode in sharedEvery is shared.
	sharedEvery = 4

	// episodesPerRound is how many episodes pass before the places that they found become starts.
	episodesPerRound = 16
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
	Together int // how many bots share some of the episodes; under 2, all are alone
	Ignore   []detect.Kind
	// Progress, if not nil, is told the ticks so far after each round.
	Progress func(ticks int64)
}

// soak is what every episode reads.
type soak struct {
	Options
	level  *detect.Level
	shaped bool // the set has a shape or a full rotation
}

func newSoak(o Options) *soak {
	return &soak{o, detect.NewLevel(o.World, o.TickRate, o.Set.OneWay()...), o.Set.Shaped()}
}

// Run soaks a level. If the context ends first, the report is of the ticks until then.
func Run(ctx context.Context, o Options) (*Report, error) {
	if o.Ticks < 1 || o.Ticks > MaxTicks || !(o.TickRate >= 1 && o.TickRate <= MaxTickRate) {
		return nil, fmt.Errorf("the ticks must be from 1 to %d, and the tick rate from 1 to %d", int64(MaxTicks), MaxTickRate)
	}
	if o.Together < 0 || o.Together > MaxTogether {
		return nil, fmt.Errorf("from 1 to %d bots can be together", MaxTogether)
	}
	s, pool := newSoak(o), workers.New(min(max(o.Workers, 1), episodesPerRound))
	defer pool.Close()
	covered, report := newCoverage(s), &Report{Seed: o.Seed, Findings: []*Finding{}}
	for round := 0; report.Ticks < o.Ticks && ctx.Err() == nil; round++ {
		episodes := make([]*episode, episodesPerRound)
		for i := range episodes {
			rng := rand.New(rand.NewPCG(o.Seed, uint64(round*episodesPerRound+i))) //nolint:gosec // seeded on purpose
			episodes[i] = &episode{soak: s, rng: rng, spawns: []mover.Spawn{covered.pick(rng)}}
			if i%sharedEvery == 0 && o.Together > 1 && len(covered.starts) > 0 {
				episodes[i].spawns = covered.pickGroup(rng)
			}
		}
		pool.Options().Parallel(len(episodes), func(i int) { episodes[i].run() })
		for _, e := range episodes {
			if e.err != nil {
				return nil, e.err
			}
			s.collect(e, report, covered)
		}
		if report.Area = covered.area(); o.Progress != nil {
			o.Progress(min(report.Ticks, o.Ticks))
		}
	}
	kinds := detect.Kinds()
	slices.SortStableFunc(report.Findings, func(a, b *Finding) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
	return report, nil
}

// collect adds an episode to the report, and the places where it stood to the starts.
func (s *soak) collect(e *episode, report *Report, covered *coverage) {
	for bot, inputs := range e.inputs {
		report.Bots, report.Ticks = report.Bots+1, report.Ticks+int64(len(inputs))
		if pit, found := covered.pitOf(e, bot); found && !slices.Contains(s.Ignore, detect.Pit) {
			e.faults = append(e.faults, pit)
		}
		covered.add(e.watcher.GroundPoints(bot))
	}
	for _, f := range e.faults {
		report.add(f, e.minimize)
	}
}
