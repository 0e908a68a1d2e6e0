package replay

import (
	"math"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// readFrame decodes what [Recorder.Record] wrote of a frame.
func (p *Playback) readFrame(r *wire.Reader) *mover.Frame {
	f := &mover.Frame{DT: mover.Time(r.Int())}
	for range r.Items {
		f.Edits = append(f.Edits, p.readEdit(r))
	}
	f.Joins = p.readCharacters(r)
	for range r.Items {
		if id, set := codec.ReadID(r), r.Index(len(p.sets)); r.Err == nil {
			f.Swaps, p.setOf[id] = append(f.Swaps, mover.Swap{ID: id, Set: p.sets[set].other}), p.sets[set]
		}
	}
	for range r.Items {
		id := codec.ReadID(r)
		f.Leaves = append(f.Leaves, id)
		delete(p.setOf, id)
	}
	f.Inputs = p.readInputs(r)
	for range r.Items {
		f.Commands = append(f.Commands, codec.ReadCommand(r))
	}
	for range r.Items {
		f.Proxies = append(f.Proxies, readProxy(r))
	}
	for range r.Items {
		f.Faults = append(f.Faults, mover.BatchFault{Character: codec.ReadID(r), Round: int(r.Within(math.MaxInt32)), Reason: r.Text()})
	}
	return f
}

func (p *Playback) readCharacters(r *wire.Reader) (characters []mover.Character) {
	for range r.Items {
		var t trackedState
		if t.read(r, p.sets); !r.Require(len(characters) < mover.MaxCharacters) {
			break
		}
		set := p.sets[t.set]
		state, err := set.state(t.words, nil)
		if err == nil {
			state, err = set.start(&state, p.sim)
		}
		c := mover.Character{ID: t.id, Set: set.other, State: state}
		r.Fail(err)
		codec.ReadInput(r, &c.Input)
		c.Input = set.translate(c.Input)
		characters, p.setOf[c.ID] = append(characters, c), set
	}
	return characters
}

func (p *Playback) readInputs(r *wire.Reader) (inputs []mover.CharacterInput) {
	for range r.Items {
		if len(inputs) == len(p.inputs) {
			p.inputs = append(p.inputs, mover.CharacterInput{})
		}
		in := &p.inputs[len(inputs)]
		in.ID ^= codec.ReadID(r)
		codec.ReadInput(r, &in.Input)
		if inputs = append(inputs, *in); p.setOf[in.ID] != nil {
			inputs[len(inputs)-1].Input = p.setOf[in.ID].translate(in.Input)
		}
	}
	p.inputs = p.inputs[:len(inputs)]
	return inputs
}
