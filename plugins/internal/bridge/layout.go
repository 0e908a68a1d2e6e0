package bridge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/world"
)

// How many numbers the fixed parts of rows take.
const (
	ProposalWidth = 7            // velocity, acceleration and turn, before the memory
	HitWidth      = 11           // of a cast, or of a probe that sweeps or casts a ray
	lineWidth     = HitWidth + 4 // of a probe that finds a line
)

const standardButtons = mover.Jump | mover.Crouch | mover.Sprint | mover.Walk

// reading writes something that the tick knows into a row.
type reading struct {
	width int
	write func(t *mover.Tick, into []float64)
}

var readings = map[string]reading{
	"dt":           {1, func(t *mover.Tick, r []float64) { r[0] = t.DT() }},
	"time_in_mode": {1, func(t *mover.Tick, r []float64) { r[0] = t.TimeInMode() }},
	"position":     {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Position()) }},
	"velocity":     {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Velocity()) }},
	"up":           {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Up()) }},
	"forward":      {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Forward()) }},
	"gravity":      {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Gravity()) }},
	"move":         {3, func(t *mover.Tick, r []float64) { PutVec(r, t.MoveInput()) }},
	"look":         {3, func(t *mover.Tick, r []float64) { PutVec(r, t.Look()) }},
	"floor":        {3, func(t *mover.Tick, r []float64) { PutVec(r, t.State().Floor().Normal) }},
	"grounded":     {1, func(t *mover.Tick, r []float64) { r[0] = Flag(t.State().Grounded()) }},
	"held":         {1, func(t *mover.Tick, r []float64) { r[0] = buttons(t, (*mover.Tick).Held) }},
	"pressed":      {1, func(t *mover.Tick, r []float64) { r[0] = buttons(t, (*mover.Tick).Pressed) }},
	"tilt":         {2, func(t *mover.Tick, r []float64) { r[0], r[1] = t.State().PitchAndRoll() }},
	"rotation": {4, func(t *mover.Tick, r []float64) {
		q := t.State().Rotation()
		r[0], r[1], r[2], r[3] = q.X, q.Y, q.Z, q.W
	}},
	"shape": {4, func(t *mover.Tick, r []float64) {
		shape := t.State().Shape()
		r[0] = float64(shape.Kind)
		PutVec(r[1:], shape.Half.Scale(2))
	}},
}

// ShapeReadings are those that tell of the character's shape and how it is turned.
var ShapeReadings = []string{"tilt", "rotation", "shape"}

func buttons(t *mover.Tick, is func(*mover.Tick, mover.Buttons) bool) float64 {
	var which mover.Buttons
	if is(t, standardButtons) {
		for b := mover.Jump; b&standardButtons != 0; b <<= 1 {
			if is(t, b) {
				which |= b
			}
		}
	}
	return float64(which)
}

var directions = map[string]func(*mover.Tick) geom.Vec3{
	"forward":  (*mover.Tick).Forward,
	"back":     func(t *mover.Tick) geom.Vec3 { return t.Forward().Neg() },
	"right":    (*mover.Tick).Right,
	"left":     func(t *mover.Tick) geom.Vec3 { return t.Right().Neg() },
	"up":       (*mover.Tick).Up,
	"down":     func(t *mover.Tick) geom.Vec3 { return t.Up().Neg() },
	"look":     (*mover.Tick).Look,
	"move":     (*mover.Tick).MoveInput,
	"velocity": (*mover.Tick).Velocity,
}

// Layout is a checked description, and where its parts lie in a row.
type Layout struct {
	Description
	Index                 int // among its plugin's modes
	RowWidth, AnswerWidth int
	Texts                 int // how many parameters are text

	readings []reading
	columns  map[string]column // of parameters and memory
	memoryAt int
	probes   []probe
}

type column struct {
	at   int
	kind param.Kind
}

// probe is a Probe with its names looked up. A column below zero stands for none.
type probe struct {
	spec                             mover.ProbeSpec
	direction                        func(*mover.Tick) geom.Vec3
	at, width, towardAt, reachAt, on int
	unless                           bool
}

func layOut(d Description, index int) (*Layout, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	l := &Layout{Description: d, Index: index, columns: map[string]column{}}
	for _, name := range d.Readings {
		r, known := readings[name]
		if !known {
			return nil, fmt.Errorf("it asks for the reading %.80q; this version of Footwork has %s", name, list(readings))
		}
		l.readings, l.RowWidth = append(l.readings, r), l.RowWidth+r.width
	}
	for _, p := range d.Params {
		if l.add(p.Name, p.Kind); isText(p.Kind) {
			l.Texts++
		}
	}
	l.memoryAt = l.RowWidth
	for _, m := range d.Memory {
		l.add(m.Name, m.Kind)
	}
	l.AnswerWidth = ProposalWidth + l.RowWidth - l.memoryAt
	for _, p := range d.Probes {
		if err := l.addProbe(p); err != nil {
			return nil, fmt.Errorf("probe %s: %w", p.Name, err)
		}
	}
	return l, nil
}

func list[V any](m map[string]V) string { return strings.Join(slices.Sorted(maps.Keys(m)), ", ") }

func (l *Layout) add(name string, kind param.Kind) {
	l.columns[name] = column{l.RowWidth, kind}
	l.RowWidth += width(kind)
}

func (l *Layout) find(name string, kind param.Kind) int {
	if c, ok := l.columns[name]; ok && c.kind == kind {
		return c.at
	}
	return -1
}

func (l *Layout) addProbe(d Probe) error {
	when, unless := strings.CutPrefix(d.When, "!")
	p := probe{
		spec: mover.ProbeSpec{Ray: d.Ray, Tag: d.Tag, Nearest: d.Nearest}, direction: directions[d.Toward], unless: unless,
		at: l.RowWidth, width: d.Width(),
		towardAt: l.find(d.Toward, param.KindVector), reachAt: l.find(d.Reach, param.KindNumber), on: l.find(when, param.KindBool),
	}
	reach, _ := strconv.ParseFloat(d.Reach, 64)
	switch {
	case d.Nearest != "" && (d.Toward != "" || d.Ray || d.Tag != ""):
		return fmt.Errorf("it finds the nearest %.80q, so it takes no toward, ray or tag", d.Nearest)
	case d.Nearest == "" && p.direction == nil && p.towardAt < 0:
		return fmt.Errorf("toward is %.80q, but must be a vector among the parameters or memory, or one of %s", d.Toward, list(directions))
	case p.reachAt < 0 && (reach <= 0 || !geom.Finite(reach)):
		return fmt.Errorf("reach is %.80q, but must be a number above 0, or name one among the parameters or memory", d.Reach)
	case d.When != "" && p.on < 0:
		return fmt.Errorf("when is %.80q, but must name a boolean among the parameters or memory, with ! before it for its opposite", d.When)
	}
	p.spec.Reach = mover.Const(reach)
	l.probes = append(l.probes, p)
	l.RowWidth += p.width
	return nil
}

// answer fills in the probe's part of a row whose parameters and memory are there.
func (p *probe) answer(t *mover.Tick, row []float64) {
	into := row[p.at:][:p.width]
	if p.on >= 0 && (row[p.on] != 0) == p.unless {
		clear(into)
		return
	}
	spec := p.spec
	if p.reachAt >= 0 {
		spec.Reach = mover.Const(row[p.reachAt])
	}
	if p.towardAt >= 0 {
		spec.Toward = mover.Const(Vec(row[p.towardAt:]))
	} else if p.direction != nil {
		spec.Toward = mover.Const(p.direction(t))
	}
	result := t.Cast(&spec)
	PutHit(into, &result)
}

// PutHit writes a probe's answer into exactly [HitWidth] or [Probe.Width] numbers.
func PutHit(into []float64, h *mover.ProbeResult) {
	into[0], into[1], into[2] = Flag(h.Hit), Flag(h.Walkable), h.Distance
	PutVec(into[3:], h.Point)
	PutVec(into[6:], h.Normal)
	into[9], into[10] = float64(h.Tag), float64(h.Body)
	if len(into) == lineWidth {
		PutVec(into[HitWidth:], h.Direction)
		into[lineWidth-1] = h.Remaining
	}
}

// GetHit reads what [PutHit] wrote.
func GetHit(from []float64, h *mover.ProbeResult) {
	*h = mover.ProbeResult{}
	if from[0] == 0 {
		return
	}
	h.Hit, h.Walkable, h.Distance, h.Point, h.Normal = true, from[1] != 0, from[2], Vec(from[3:]), Vec(from[6:])
	h.Tag, h.Body = world.Tag(from[9]), world.BodyID(from[10])
	if len(from) == lineWidth {
		h.Direction, h.Remaining = Vec(from[HitWidth:]), from[lineWidth-1]
	}
}

// Vec reads a vector from the start of some numbers.
func Vec(from []float64) geom.Vec3 { return geom.Vec3{Z: from[2], Y: from[1], X: from[0]} }

// PutVec writes what [Vec] reads.
func PutVec(into []float64, v geom.Vec3) { into[2], into[1], into[0] = v.Z, v.Y, v.X }

// Flag returns a boolean as rows hold it.
func Flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}
