// Command footwork runs, checks, compares, plays and serves movement sets.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/mover"
)

// version is set by the release script. Otherwise the build's own is used.
var version string

// commands holds what each command's file has added with [command].
var commands []func() kong.Option

// command adds a command, from its file: var _ = command[runCommand]("run", "…").
// T holds its flags. It has the methods Help() string, which gives an example, and
// Run(*console) error.
func command[T any](name, help string) bool {
	commands = append(commands, func() kong.Option { return kong.DynamicCommand(name, help, "", new(T)) })
	return true
}

// console is what a command runs in. Its context ends on an interrupt.
type console struct {
	context.Context
	out, err io.Writer
	loader   defs.Loader   // for a command that embeds [setup.Plugins]
	sim      mover.Options // for one that embeds [setup.Workers]
}

// run starts the workers and the plugins that a command's flags ask for, and ends them after it.
func (c *console) run(parsed *kong.Context) (err error) {
	var stop func()
	flags := parsed.Selected().Target.Addr().Interface()
	if f, ok := flags.(setup.SimFlags); ok {
		if c.sim, stop, err = f.SimOptions(); err != nil {
			return err
		}
		defer stop()
	}
	if f, ok := flags.(setup.LoaderFlags); ok {
		if c.loader, stop, err = f.Loader(c.err); err != nil {
			return err
		}
		defer stop()
	}
	return parsed.Run(c)
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	code := execute(&console{Context: ctx, out: os.Stdout, err: os.Stderr}, os.Args[1:])
	stop()
	os.Exit(code)
}

func execute(c *console, args []string) int {
	var root struct {
		Version kong.VersionFlag `help:"Print the version."`
	}
	answered := false // by --help or --version
	options := []kong.Option{
		kong.Name("footwork"),
		kong.Description("Character movement for Go games and game servers.\n\nStart with: footwork compare"),
		kong.Vars{"version": "footwork " + currentVersion()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(c.out, c.err),
		kong.Exit(func(int) { answered = true }),
	}
	for _, add := range commands {
		options = append(options, add())
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := kong.Must(&root, options...).Parse(args)
	switch {
	case answered:
		return 0
	case err != nil:
		err = fmt.Errorf("footwork: %w; see footwork --help", err)
	default:
		err = c.run(parsed)
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(c.err, err) // there is nowhere else to say it
	if errors.Is(err, exit.ErrFailed) {
		return 1
	}
	return 2
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
