package scenario

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/standalone"
)

// Backend names a liaison.
type Backend string

// The backends. An empty one is Fixed.
const (
	Standalone Backend = "standalone"
	Fixed      Backend = "fixed"
	Rollback   Backend = "rollback"
)

// Check refuses options that make no sense together.
func (o Options) Check() error {
	if o.Backend != Rollback && o.Link != (netsim.Conditions{}) {
		return errors.New("--rtt, --jitter and --loss describe a network; add --backend rollback")
	}
	return o.Link.Validate()
}

// startBackend puts the liaison between the run and its Sim.
func (r *Run) startBackend() error {
	frame := time.Duration(math.Round(r.scenario.Step.Seconds() * float64(time.Second)))
	switch r.options.Backend {
	case Rollback:
		return r.connectNetwork(frame)
	case Standalone:
		liaison := standalone.New(r.sim, standalone.Options{MaxFrame: frame, AfterTick: r.afterTick})
		r.step = func() error {
			r.applyCues()
			return liaison.Update(frame)
		}
		return nil
	case Fixed, "":
		liaison, err := fixed.New(r.sim, fixed.Options{TickRate: r.scenario.TickRate, BeforeTick: r.applyCues, AfterTick: r.afterTick})
		r.step = func() error { return liaison.Update(frame) }
		return err
	}
	return fmt.Errorf("there is no backend named %q", r.options.Backend)
}
