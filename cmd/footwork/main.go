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

	"github.com/footwork-go/footwork/internal/exit"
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
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	code := execute(&console{ctx, os.Stdout, os.Stderr}, os.Args[1:])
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
		err = parsed.Run(c)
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
