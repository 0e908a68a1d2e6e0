package main

import (
	"github.com/footwork-go/footwork/cmd/footwork/internal/playback"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
)

var _ = command[replayCommand]("replay", "Play a recording again, to check it or to try another set.")

type replayCommand struct {
	Recording string `arg:"" help:"A file that footwork run --record wrote."`
	Trace     string `placeholder:"FILE" help:"Write a row for each character and tick: a .jsonl or .csv file, or - for JSON lines alone on standard output."`
	JSON      bool   `help:"Print the result as a line of JSON."`
	Set       string `placeholder:"SET" help:"Play the same inputs on another set: a built-in name or a file."`
	setup.Workers
	setup.Plugins
}

func (*replayCommand) Help() string {
	return `A recording holds its sets and its level, so it needs no other file. One that was cut short plays up to the cut.

The exit code is 1 if the states differ from the recorded ones, and 2 if the file is wrong.

Examples:

    footwork run hero_test.yaml --record hero.rec
    footwork replay hero.rec
    footwork replay hero.rec --set parkour --trace parkour.csv`
}

func (r *replayCommand) Run(c *console) error {
	job := playback.Job{Loader: c.loader, Sim: c.sim, Set: r.Set, Trace: r.Trace, JSON: r.JSON, Out: c.out, Err: c.err}
	return job.Do(c, r.Recording)
}
