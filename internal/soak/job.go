package soak

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/progress"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
)

// Job is a soak as the command's flags ask for it.
type Job struct {
	Level    string        `arg:"" help:"A built-in level, a level or mesh file, or a scenario."`
	Set      string        `default:"cmc" placeholder:"SET" help:"How the bots move: a built-in name or a file. The default is cmc."`
	Ticks    int64         `default:"1000000" help:"How long to go on, in ticks of all bots together."`
	TickRate float64       `default:"60" help:"Ticks a second."`
	Seed     uint64        `default:"1" help:"The same seed gives the same findings."`
	Start    []float64     `xor:"start" placeholder:"X,Y,Z" help:"Where bots start, in cm, in place of the level's places."`
	Anywhere bool          `xor:"start" help:"Start bots on every floor that has room, reachable or not."`
	Together int           `default:"4" placeholder:"N" help:"How many bots share every fourth run, and meet each other. The default is 4; 1 keeps them all alone."`
	Ignore   []detect.Kind `enum:"tunnel,overlap,merge,jitter,stuck,crush,pit,fall" placeholder:"KIND" help:"Kinds of finding to leave out, such as fall in a level with open edges."`
	Out      string        `default:"findings" placeholder:"DIR" help:"Where to save the scenarios. The default is findings."`
	Workers  uint          `placeholder:"N" help:"Threads to use. The default is one a core. It changes no result."`
	Quiet    bool          `help:"Show no progress bar."`
}

// Do loads, soaks and saves the findings. It draws its progress on log. If they cannot be
// saved, it returns the report with the error.
func (j *Job) Do(ctx context.Context, loader defs.Loader, log io.Writer) (*Report, error) {
	level, levelErr := loader.LoadLevel(j.Level)
	design, setErr := loader.LoadDesign(j.Set)
	if err := errors.Join(levelErr, setErr); err != nil {
		return nil, err
	}
	o := Options{
		Set: design.Set, Anywhere: j.Anywhere, Ticks: j.Ticks, TickRate: j.TickRate, Seed: j.Seed,
		Workers: cmp.Or(int(min(j.Workers, episodesPerRound)), runtime.GOMAXPROCS(0)), Together: j.Together, Ignore: j.Ignore,
	}
	switch len(j.Start) {
	case 0:
		for _, place := range level.Places {
			o.Starts = append(o.Starts, place.Spawn)
		}
	case 3:
		o.Starts = []mover.Spawn{{Position: mgl64.Vec3{j.Start[0], j.Start[1], j.Start[2]}}}
	default:
		return nil, fmt.Errorf("--start has %d numbers; give the shape's centre as X,Y,Z", len(j.Start))
	}
	// A set that needs a navmesh gets the one that the saved scenarios will.
	whole := defs.Scenario{Level: level, Characters: []defs.Character{{Design: design, Spawn: o.Starts[0]}}, Ticks: 10 * episodeSeconds, Step: mover.Second}
	var err error
	if o.World, err = scenario.NewWorld(&whole); err != nil {
		return nil, err
	}
	bar := progress.New(log, j.Quiet, j.Ticks)
	defer bar.Clear()
	o.Progress = func(ticks int64) { bar.Set(ticks, "soaking") }
	report, err := Run(ctx, o)
	if err != nil {
		return nil, err
	}
	return report, report.Save(j.Out, j.Level, j.Set, design.Set)
}
