package netcode

import (
	"math"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// TimeStep is how finely a client gives times: about 0.2 ms.
const TimeStep = 1 << 17

// TickInput is a client's input for a tick, and what it was drawing as it took it.
type TickInput struct {
	Input mover.Input
	View  View
}

// View says what a client drew.
type View struct {
	Lag  mover.Time // how long before the tick's start the interpolated characters were drawn
	Lead mover.Time // how much later than those the platforms and the predicted characters were
	// The snapshots that it lacked between that moment and the one that it drew from, and the one that it drew to.
	MissedBefore, MissedAfter int64
	Sightings
}

// MaxSightings is how many a [View] holds.
const MaxSightings = 4

// Sightings are where a client drew characters whose places the server cannot work out.
type Sightings struct {
	Count int // SightingsOmitted if they are not repeated in this packet
	List  [MaxSightings]Sighting
}

// SightingsOmitted is a count of [Sightings].
const SightingsOmitted = -1

// Sighting is where the centre of a character was drawn.
type Sighting struct {
	ID       mover.ID
	Position geom.Vec3
}

// How many steps there are to each unit of an input that is rounded, and of a sighting. Short decimals stay as they are.
const (
	perInputStick  = 1000
	perInputDegree = 200
	perSighting    = 4
)

// RoundInput rounds the stick and the look, so that they take few bytes. A stick at its limit stays there.
func RoundInput(in *mover.Input) {
	const full = 1 - 1e-9
	roundStick := math.Round
	if in.Move.LenSq() >= full {
		roundStick = roundOutwards
	}
	for _, x := range [...]*float64{&in.Move.X, &in.Move.Y, &in.Move.Z} {
		roundTo(x, perInputStick, roundStick)
	}
	roundTo(&in.Yaw, perInputDegree, math.Round)
	roundTo(&in.Pitch, perInputDegree, math.Round)
}

func roundOutwards(x float64) float64 {
	const noise = 1e-3 // of a step, such as the cosine of a right angle
	return math.Copysign(math.Ceil(math.Abs(x)-noise), x)
}

// maxSteps bounds the numbers that are sent as steps.
const maxSteps = 1 << 40

func roundTo(x *float64, perUnit float64, round func(float64) float64) {
	if steps := geom.Mul(*x, perUnit); math.Abs(steps) < maxSteps {
		*x = float64(int64(round(steps))) / perUnit
	}
}

// writeNumber writes a whole number of steps as its difference from base, and anything else in full.
func writeNumber(w *wire.Writer, x, base, perUnit float64) {
	if steps := quantize(x, perUnit); math.Float64bits(float64(steps)/perUnit) == math.Float64bits(x) && steps != quantize(base, perUnit) {
		w.Int(steps - quantize(base, perUnit))
		return
	}
	w.Int(0)
	w.Floats(x)
}

func readNumber(r *wire.Reader, base, perUnit float64) float64 {
	if steps := r.Within(2 * maxSteps); steps != 0 {
		return float64(quantize(base, perUnit)+steps) / perUnit
	}
	return r.Float()
}

// The bits that say which parts of an input differ from the one before. The first seven take a byte.
const (
	changedButtons = 1 << iota
	changedLag
	changedLead
	firstNumber      // then one for each
	changedMissed    = firstNumber << inputNumbers
	changedSightings = changedMissed << 1

	inputNumbers = 13
	maxInputSize = 3 + 6 + 9*inputNumbers + 4*10 + 1 + MaxSightings*(5+3*7)
)

// numbersOf lists an input's numbers, those that change most often first.
func numbersOf(in *mover.Input) [inputNumbers]*float64 {
	c := &in.Custom
	return [...]*float64{&in.Yaw, &in.Pitch, &in.Move.X, &in.Move.Y, &in.Move.Z, &c[0], &c[1], &c[2], &c[3], &c[4], &c[5], &c[6], &c[7]}
}

func stepsOfNumber(i int) float64 {
	if i < 2 {
		return perInputDegree
	}
	return perInputStick
}

func (t *TickInput) changesFrom(base *TickInput) (changed int64) {
	v, was := &t.View, &base.View
	old := numbersOf(&base.Input)
	for i, x := range numbersOf(&t.Input) {
		changed |= bit(math.Float64bits(*x) != math.Float64bits(*old[i])) * firstNumber << i
	}
	return changed | bit(t.Input.Buttons != base.Input.Buttons || t.Input.Mode != base.Input.Mode)*changedButtons |
		bit(v.Lag != was.Lag)*changedLag | bit(v.Lead != was.Lead)*changedLead |
		bit(v.MissedBefore != was.MissedBefore || v.MissedAfter != was.MissedAfter)*changedMissed | bit(v.Sightings != was.Sightings)*changedSightings
}

// write encodes the input exactly. The view's times must be whole numbers of [TimeStep].
func (t *TickInput) write(w *wire.Writer, base *TickInput) {
	changed, v := t.changesFrom(base), &t.View
	if w.Uint(uint64(changed)); changed&changedButtons != 0 {
		w.Uint(uint64(t.Input.Mode)<<32 | uint64(t.Input.Buttons))
	}
	old := numbersOf(&base.Input)
	for i, x := range numbersOf(&t.Input) {
		if changed&(firstNumber<<i) != 0 {
			writeNumber(w, *x, *old[i], stepsOfNumber(i))
		}
	}
	if changed&changedLag != 0 {
		w.Int(int64((v.Lag - base.View.Lag) / TimeStep))
	}
	if changed&changedLead != 0 {
		w.Int(int64((v.Lead - base.View.Lead) / TimeStep))
	}
	if changed&changedMissed != 0 {
		w.Int(v.MissedBefore)
		w.Int(v.MissedAfter)
	}
	if changed&changedSightings != 0 {
		w.Count(v.Count - SightingsOmitted)
		for _, s := range v.List[:max(v.Count, 0)] {
			codec.WriteID(w, s.ID)
			writeQuantized(w, s.Position, perSighting)
		}
	}
}

// read turns the base that an input was written against into that input.
func (t *TickInput) read(r *wire.Reader) {
	changed, v := r.UpTo(2*changedSightings-1), &t.View
	if changed&changedButtons != 0 {
		both := r.UpTo(1<<40 - 1)
		t.Input.Mode, t.Input.Buttons = uint8(both>>32), mover.Buttons(both)
	}
	for i, x := range numbersOf(&t.Input) {
		if changed&(firstNumber<<i) != 0 {
			*x = readNumber(r, *x, stepsOfNumber(i))
		}
	}
	const most = 1 << 30 // days, and yet no sum of them overflows
	if changed&changedLag != 0 {
		v.Lag += mover.Time(r.Within(most)) * TimeStep
	}
	if changed&changedLead != 0 {
		v.Lead += mover.Time(r.Within(most)) * TimeStep
	}
	if changed&changedMissed != 0 {
		v.MissedBefore, v.MissedAfter = r.Within(most), r.Within(most)
	}
	if changed&changedSightings != 0 {
		v.Sightings = Sightings{Count: int(r.UpTo(MaxSightings-SightingsOmitted)) + SightingsOmitted}
		for i := range v.Count {
			v.List[i] = Sighting{codec.ReadID(r), readQuantized(r, perSighting)}
		}
	}
}
