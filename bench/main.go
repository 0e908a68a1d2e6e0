// Command bench times a crowd of Footwork's characters and a yard of its crates beside Jolt's, and
// measures how the cost grows. docs/performance.md has the method.
//
//	go run ./bench --jolt ~/jolt --levels ~/levels
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/footwork-go/footwork/mover/physics"
)

type options struct {
	Jolt       string   `env:"FOOTWORK_JOLT" type:"path" placeholder:"DIR" help:"Where Jolt 5.5 is installed: the folder that has include and lib."`
	Levels     string   `type:"path" placeholder:"DIR" help:"The folder that has Recast's dungeon.obj and undulating.obj. Without it, levels in $FOOTWORK_SHARED."`
	Only       string   `enum:"all,jolt,footwork,scaling,bodies,sleepers" default:"all" help:"One part alone: jolt (both sides), footwork (its side of that table), scaling, bodies (awake crates beside Jolt) or sleepers."`
	Meshes     []string `enum:"dungeon.obj,undulating.obj,terrain" default:"dungeon.obj,undulating.obj,terrain" help:"The meshes of the first table."`
	Shapes     []string `enum:"capsule,box" default:"capsule,box" help:"The characters' shapes in the first table."`
	Runs       int      `default:"3" help:"Runs of each side, taken in turn. The median is printed."`
	Characters int      `default:"1000" help:"The size of the crowd."`
	Crates     int      `default:"1000" help:"The number of bodies."`
	Ticks      int      `default:"600" help:"The length of a run."`
	Profile    string   `type:"path" placeholder:"FILE" help:"Write a CPU profile."`

	dir string // for the compiled peers
}

// Validate is called by kong.
func (o *options) Validate() error {
	const most = 10_000_000 // character-ticks, each of which is kept
	if min(o.Runs, o.Characters, o.Ticks) < 1 || o.Characters > most/o.Ticks {
		return fmt.Errorf("runs, characters and ticks must be at least 1, and characters times ticks at most %d", most)
	}
	if o.Crates < 1 || 10*o.Crates > physics.MaxBodies {
		return fmt.Errorf("crates must be from 1 to %d", physics.MaxBodies/10)
	}
	return nil
}

func main() {
	var o options
	parsed := kong.Parse(&o, kong.Description("Times a crowd beside Jolt's.\n\nExample: go run ./bench --jolt ~/jolt --levels ~/levels"))
	if shared := os.Getenv("FOOTWORK_SHARED"); o.Levels == "" && shared != "" {
		o.Levels = filepath.Join(shared, "levels")
	}
	parsed.FatalIfErrorf(o.run(os.Stdout))
}

func (o *options) run(out io.Writer) error {
	if o.Profile != "" {
		file, err := os.Create(o.Profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var err error
	if o.dir, err = os.MkdirTemp("", "footwork-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(o.dir) }() // a leftover temporary folder does no harm
	switch o.Only {
	case "scaling":
		return o.scale(out)
	case "bodies":
		return o.bodies(out)
	case "sleepers":
		return o.sleepers(out)
	case "all":
		for _, part := range []func(io.Writer) error{o.compare, o.scale, o.bodies, o.sleepers} {
			if err := part(out); err != nil {
				return err
			}
		}
		return nil
	}
	return o.compare(out)
}

// turn is how many ticks a side plays at a time, where two take turns.
const turn = 20

// trial is one side with its work.
type trial func() (result, error)

func bind(side func(*workload) (result, error), w *workload) trial {
	return func() (result, error) { return side(w) }
}

// interleave runs the trials in turn, so that a change in the machine's load meets them all.
// It returns the median of each figure, with the samples of the last run.
func (o *options) interleave(trials ...trial) ([]result, error) {
	runs, medians := make([][]result, len(trials)), make([]result, len(trials))
	for range o.Runs {
		for i, run := range trials {
			r, err := run()
			if err != nil {
				return nil, err
			}
			medians[i], r.samples = r, nil
			runs[i] = append(runs[i], r)
		}
	}
	for i := range medians {
		medians[i].cpu = median(runs[i], func(r result) float64 { return r.cpu })
		medians[i].wall = median(runs[i], func(r result) float64 { return r.wall })
		medians[i].build = median(runs[i], func(r result) float64 { return r.build })
		medians[i].allocations = median(runs[i], func(r result) float64 { return r.allocations })
	}
	return medians, nil
}

func median(runs []result, figure func(result) float64) float64 {
	values := make([]float64, len(runs))
	for i, r := range runs {
		values[i] = figure(r)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// row writes a line of a Markdown table, and the rule under it if it is the head.
func row(out io.Writer, head bool, format string, cells ...any) {
	text := "| " + fmt.Sprintf(format, cells...) + " |\n"
	if head {
		text = "\n" + text + strings.Repeat("|---", strings.Count(text, "|")-1) + "|\n"
	}
	_, _ = io.WriteString(out, text) // there is nowhere to report a closed terminal
}
