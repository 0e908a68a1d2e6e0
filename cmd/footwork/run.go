package main

import (
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/cmd/footwork/internal/runner"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/scenario"
)

var _ = command[runCommand]("run", "Simulate scenarios and check what they expect.")

type runCommand struct {
	Scenario  []string      `arg:"" help:"Scenario files."`
	Trace     string        `placeholder:"FILE" help:"Write a row for each character and tick: a .jsonl or .csv file, or - for JSON lines alone on standard output."`
	Explain   bool          `help:"Say which transition or action fired on which tick, and with what values."`
	Why       string        `placeholder:"RULE" help:"Say when a transition or an action fired, and why it did not."`
	HTML      string        `placeholder:"FILE" help:"Draw the run as one self-contained page."`
	JSON      bool          `help:"Print each result as a line of JSON."`
	Backend   string        `enum:"standalone,fixed,rollback,saved_moves" default:"fixed" help:"The liaison: standalone, fixed, rollback or saved_moves."`
	FrameRate float64       `placeholder:"HZ" help:"Frames a second on the clients of the last two (default: the tick rate)."`
	RTT       time.Duration `placeholder:"TIME" help:"The round trip of their network, such as 150ms."`
	Jitter    time.Duration `placeholder:"TIME" help:"Each packet is up to this much early or late."`
	Loss      float64       `placeholder:"SHARE" help:"The share of packets that are lost, such as 0.05."`
	Seed      uint64        `placeholder:"N" default:"1" help:"Chooses which packets those are."`
	Resim     bool          `help:"Roll back and replay on every tick, and name the first tick and field that differ."`
	Record    string        `placeholder:"FILE" help:"Write a recording for footwork replay."`
	setup.Scenarios
}

func (*runCommand) Help() string {
	return `The exit code is 1 if an expectation or the replay fails, and 2 if a file is wrong.

Examples:

    footwork run hero_test.yaml --explain
    footwork run hero_test.yaml --why dash
    footwork run hero_test.yaml --set cmc --trace cmc.csv --html cmc.html
    footwork run hero_test.yaml --backend rollback --rtt 150ms --loss 0.05
    footwork run hero_test.yaml --backend saved_moves --frame-rate 144 --rtt 150ms`
}

func (r *runCommand) Run(c *console) error {
	job := runner.Job{
		Loader: c.loader,
		Options: scenario.Options{
			Backend: scenario.Backend(r.Backend), Sim: c.sim, Resim: r.Resim, FrameRate: r.FrameRate, Why: r.Why, ExplainAll: r.Explain,
			Link: netsim.Conditions{RTT: r.RTT, Jitter: r.Jitter, Loss: r.Loss}, Seed: r.Seed,
		},
		Trace: r.Trace, Record: r.Record, HTML: r.HTML, JSON: r.JSON, Explain: r.Explain || r.Why != "", Out: c.out, Err: c.err,
	}
	return job.Do(c, r.Scenario)
}
