package defs

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
)

// Scenario is a scripted run: a level, characters, their inputs and what is expected
// of them. Row 0 of a run is its start, and tick n leads from row n to row n+1.
type Scenario struct {
	Name     string
	TickRate float64    // in ticks a second
	Step     mover.Time // the length of a tick
	Ticks    int64
	// StartTick is how many ticks the world's clock has run at row 0. Cues and rows still count from 0.
	StartTick int64
	Level     *Level
	// Characters are to join a new Sim in this order, since character() knows them as ids 1, 2 and so on.
	Characters []Character
	// Origin covers the scenario, its level and its sets.
	Origin

	moved    []*movedPiece
	bodyCues []BodyCue // in order
}

// Character is one character of a scenario.
type Character struct {
	Name string
	// Design holds its set, to which each `do` of the scenario has been added as an
	// action. Characters that name the same set share one.
	Design *Design
	Spawn  mover.Spawn
	// Exact, if not nil, is the whole state to start from, in place of Spawn.
	Exact *mover.State
	// Cues are in order, one for tick 0 and one for each tick at which anything changes.
	Cues      []Cue
	Expect    []Expectation
	Avoidance Avoidance
	// Costs are by tag or kind of link, on its way to a [Cue.GoTo]. One that is infinite forbids.
	Costs map[string]float64
}

// Avoidance says how a character steers round others on its way to a [Cue.GoTo].
type Avoidance struct {
	Weight          float64 // of two that meet, the heavier gives way less
	Groups, Ignores uint16  // the groups that it is in, and those that it does not avoid, a bit each
}

// Cue is what a scenario asks of a character in one tick.
type Cue struct {
	Tick int64
	// Input is whole, for [mover.Component.SetInput]. It holds until the next cue.
	Input mover.Input
	// GoTo, if not nil, is where the runner is to steer the character, in place of
	// Input.Move. It holds too, and is the same pointer until the order changes.
	GoTo *mgl64.Vec3
	// Triggers are for [mover.Component.Trigger], in order, in this tick alone.
	Triggers []Trigger
}

// Trigger fires an action of a character's set.
type Trigger struct {
	Action string
	Args   mover.Args
}

// At returns the cue that is in force in a tick. It allocates nothing.
func (c *Character) At(tick int64) Cue {
	i := sort.Search(len(c.Cues), func(i int) bool { return c.Cues[i].Tick > tick })
	if i == 0 {
		return Cue{Tick: tick}
	}
	cue := c.Cues[i-1]
	if cue.Tick != tick {
		cue.Tick, cue.Triggers = tick, nil
	}
	return cue
}

// Expectation is a condition on the rows of a run from First to Last.
type Expectation struct {
	*Formula
	// Kind is the word that the file used: always, eventually, at, finally or no_finding. The last
	// is for `footwork run` to judge: its Text is a kind of finding, and its formula always holds.
	Kind        string
	First, Last int64
	// Once says that one of the rows is enough. Otherwise it must hold on all of them.
	Once bool
}

// LoadScenario is [LoadScenario] with the loader's files and types.
func (l Loader) LoadScenario(name string) (*Scenario, error) { return l.scenario(l.store(), name) }
