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
	SavedMoves Backend = "saved_moves"
)

// Check refuses options that make no sense together.
func (o Options) Check() error {
	online := o.Backend == Rollback || o.Backend == SavedMoves
	switch {
	case !online && o.Link != (netsim.Conditions{}):
		return errors.New("--rtt, --jitter and --loss describe a network; add --backend rollback or --backend saved_moves")
	case !online && o.FrameRate != 0:
		return errors.New("--frame-rate is that of a network's clients; add --backend rollback or --backend saved_moves")
	case o.FrameRate != 0 && !(o.FrameRate >= 1 && o.FrameRate <= 1000):
		return fmt.Errorf("--frame-rate is %g, but must be from 1 to 1000", o.FrameRate)
	}
	return o.Link.Validate()
}

// frameTime returns 0 if no frame rate is given.
func (o Options) frameTime() time.Duration {
	if o.FrameRate == 0 {
		return 0
	}
	return time.Duration(math.Round(float64(time.Second) / o.FrameRate))
}

// startBackend puts the liaison between the run and its Sim.
func (r *Run) startBackend() error {
	frame := time.Duration(math.Round(r.scenario.Step.Seconds() * float64(time.Second)))
	switch r.options.Backend {
	case Rollback:
		return r.connectNetwork(frame)
	case SavedMoves:
		return r.connectSavedMoves(frame)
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
