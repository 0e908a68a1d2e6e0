package bridge

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// maxRoundNumbers keeps a round, and its answer, under gRPC's usual limit of 4 MB.
	// More characters than fit take several rounds.
	maxRoundNumbers = 1 << 18

	// MaxCasts is how often one proposal may ask about the level.
	MaxCasts = 32

	maxText = 256 // bytes, of a text parameter, an event's name or a fault's reason
)

// Proposer is a plugin's code, wherever it runs. Several goroutines may use it at once.
type Proposer interface {
	// Answer sets the round's Answers and Notes. An error fails every row.
	Answer(r *Round) error
	// Faulted is told when a round had an answer that could not be used.
	Faulted(reason string)
}

// Round is one call to a plugin. See the messages of the same names in plugin.proto.
type Round struct {
	Batches []Batch
	Rows    []float64
	// Cast answers a question about the level.
	Cast func(Cast) (mover.ProbeResult, error)

	Answers []float64
	Notes   []Note
}

// Batch is a run of rows that share a mode and its text parameters.
type Batch struct {
	Mode  *Layout
	Count int
	Texts []string
}

// Note says something more of one row.
type Note struct {
	Row          int
	NextMode     mover.ModeName
	Event, Fault string
	Value        float64
	Point, Spin  geom.Vec3
	Tilts        bool // to Pitch and Roll
	Pitch, Roll  float64
}

// Cast is a sweep or a ray that a plugin asks for.
type Cast struct {
	Row           int
	Ray           bool
	Start, Toward geom.Vec3
	Reach         float64
}

// Plugin is some modes and the code behind them. It is their [mover.Batcher].
type Plugin struct {
	Name     string
	Modes    []*Layout
	Proposer Proposer

	calls Pool[call]
}

// NewPlugin checks what a plugin says of itself.
func NewPlugin(name string, modes []Description, proposer Proposer) (*Plugin, error) {
	if len(modes) == 0 || len(modes) > maxModes {
		return nil, fmt.Errorf("it has %d modes, but must have from 1 to %d", len(modes), maxModes)
	}
	p, taken := &Plugin{Name: name, Proposer: proposer}, nameSet{}
	for i, d := range modes {
		layout, err := layOut(d, i)
		if err = errors.Join(taken.add(d.Name), err); err != nil {
			return nil, fmt.Errorf("mode %.80q: %w", d.Name, err)
		}
		p.Modes = append(p.Modes, layout)
	}
	return p, nil
}

// ProposeAll makes one call for all the requests, unless they are very many.
func (p *Plugin) ProposeAll(requests []*mover.Request) {
	c := p.calls.Get()
	defer p.calls.Put(c)
	c.group(requests)
	for waiting := c.grouped; len(waiting) > 0; waiting = waiting[len(c.requests):] {
		c.pack(waiting)
		if err := p.Proposer.Answer(&c.Round); err != nil {
			c.failAll(err.Error())
		} else if reason := c.apply(); reason != "" {
			p.Proposer.Faulted(reason)
		}
	}
	clear(c.grouped) // or they would keep a finished match in memory
}

// Pool keeps values for reuse. Unlike a sync.Pool it never drops one, so ticks never
// allocate and a value may hold a stream.
type Pool[T any] struct {
	mutex sync.Mutex
	idle  []*T
}

// Get returns an idle value, or a new zero one.
func (p *Pool[T]) Get() *T {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return new(T)
	}
	last := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return last
}

// Put gives a value back.
func (p *Pool[T]) Put(value *T) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, value)
}

// Extend returns a slice with n more items, whose values are whatever was there.
func Extend[T any](items []T, n int) []T { return slices.Grow(items, n)[:len(items)+n] }
