package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/progress"
	"github.com/footwork-go/footwork/internal/spelling"
)

// Job is a search as the command's flags ask for it.
type Job struct {
	Level    string  `arg:"" help:"A built-in level, a level or mesh file, or a scenario."`
	Set      string  `default:"cmc" placeholder:"SET" help:"How the character moves: a built-in name or a file. The default is cmc."`
	From     string  `placeholder:"PLACE" help:"The place to start from. The default is the level's start."`
	Out      string  `default:"routes" placeholder:"DIR" help:"Where to save the routes. The default is routes."`
	HTML     string  `placeholder:"FILE" help:"Draw a map of what can be reached, as one self-contained page."`
	Ticks    int64   `default:"10000000" help:"How long to search before giving up, in ticks."`
	TickRate float64 `default:"60" help:"Ticks a second."`
	Seed     uint64  `default:"1" help:"The same seed gives the same routes."`
	Workers  uint    `placeholder:"N" help:"Threads to use. The default is one a core. It changes no result."`
	Quiet    bool    `help:"Show no progress bar."`
}

// Do loads, searches and saves the routes. It draws its progress on log.
func (j *Job) Do(ctx context.Context, loader defs.Loader, log io.Writer) (*Report, error) {
	level, levelErr := loader.LoadLevel(j.Level)
	design, setErr := loader.LoadDesign(j.Set)
	if err := errors.Join(levelErr, setErr); err != nil {
		return nil, err
	}
	names := spelling.Names(level.Places, func(p defs.Place) string { return p.Name })
	from := spelling.Match(cmp.Or(j.From, names[0]), names)
	if from < 0 {
		return nil, fmt.Errorf("--from: %s has no place %s; %s", j.Level, spelling.Quote(j.From), spelling.Suggest(j.From, names))
	}
	bar := progress.New(log, j.Quiet, j.Ticks)
	defer bar.Clear()
	report, err := Run(ctx, Options{
		Level: level, Design: design, From: level.Places[from], Map: j.HTML != "" || len(names) == 1,
		Ticks: j.Ticks, TickRate: j.TickRate, Seed: j.Seed, Workers: cmp.Or(int(min(j.Workers, rolloutsPerRound)), runtime.GOMAXPROCS(0)),
		Progress: func(ticks int64, found int) { bar.Set(ticks, fmt.Sprintf("found %d of %d", found, len(names))) },
	})
	if err != nil {
		return nil, err
	}
	return report, report.Save(ctx, loader, j.Out, j.Level, j.Set)
}
