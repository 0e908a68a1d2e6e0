// Command bench times a crowd of Footwork's characters and a yard of its crates beside Jolt's, and
// measures how the cost grows. docs/performance.md has the method.
//
//	go run ./bench --jolt ~/jolt --levels ~/levels
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/pprof"

	"github.com/alecthomas/kong"

	"github.com/footwork-go/footwork/mover/physics"
)

const module = "github.com/footwork-go/footwork"

type options struct {
	Jolt       string   `env:"FOOTWORK_JOLT" type:"path" placeholder:"DIR" help:"Where Jolt 5.5 is installed: the folder that has include and lib."`
	Levels     string   `type:"path" placeholder:"DIR" help:"The folder that has Recast's dungeon.obj and undulating.obj. Without it, levels in $FOOTWORK_SHARED."`
	Only       string   `enum:"all,jolt,footwork,wasm,scaling,bodies,sleepers" default:"all" help:"One part alone: jolt (both sides), footwork (its side of that table), wasm (the npm package beside its peers), scaling, bodies (awake crates beside Jolt) or sleepers."`
	Meshes     []string `enum:"dungeon.obj,undulating.obj,terrain" default:"dungeon.obj,undulating.obj,terrain" help:"The meshes that the crowds run on."`
	Cases      []string `name:"crowds" enum:"capsules,portable,colliding,platforms,boxes" default:"capsules,portable,colliding,platforms,boxes" help:"The crowds of the first table."`
	Runs       int      `default:"3" help:"Runs of each side, taken in turn. The median is printed."`
	Characters int      `default:"1000" help:"The size of the crowd."`
	Crates     int      `default:"1000" help:"The number of bodies."`
	Ticks      int      `default:"600" help:"The length of the longest runs."`
	Profile    string   `type:"path" placeholder:"FILE" help:"Write a CPU profile."`
	Child      bool     `hidden:""`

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
	if o.Child {
		parsed.FatalIfErrorf(runAsChild(os.Stdin, os.Stdout))
		return
	}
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
	case "wasm":
		return o.wasm(out)
	case "scaling":
		return o.scale(out)
	case "bodies":
		return o.bodies(out)
	case "sleepers":
		return o.sleepers(out)
	case "all":
		for _, part := range []func(io.Writer) error{o.compare, o.wasm, o.scale, o.bodies, o.sleepers} {
			err = errors.Join(err, part(out))
		}
		return err
	}
	return o.compare(out)
}
