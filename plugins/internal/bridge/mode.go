package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/param"
)

// Mode is one use of a plugin's mode in a set. What it leaves empty of its Steering is the
// plugin's to say.
type Mode struct {
	Plugin       string         `required:"" help:"The plugin's name. The host program says where plugins are."`
	Mode         string         `help:"Which of the plugin's modes, if it has several."`
	Params       param.Extra    `help:"The mode's own parameters, which 'footwork plugin list' shows."`
	FallbackMode mover.ModeName `name:"fallback" default:"falling" help:"Where a character goes when the plugin fails."`

	motion.Steering `defaults:"moves_by=;on_land=;on_fall="`

	catalog *Catalog
	err     error // why there is no catalog

	plugin    *Plugin
	layout    *Layout
	constants []float64 // the parameters' part of a row
	formulas  []func(t *mover.Tick, row []float64)
	texts     []string
	memory    []memoryField
}

// SingleMode returns the mode of a plugin that has one. If err is not nil, a set refuses it.
func SingleMode(p *Plugin, err error) *Mode {
	if err != nil {
		return &Mode{Plugin: "plugin", err: err}
	}
	return &Mode{Plugin: p.Name, catalog: &Catalog{local: []*Plugin{p}}}
}

func (m *Mode) resolve() (*Plugin, *Layout, error) {
	if m.catalog == nil {
		return nil, nil, m.err
	}
	p, err := m.catalog.Find(m.Plugin)
	if err != nil {
		return nil, nil, err
	}
	layout, err := p.Mode(m.Mode)
	return p, layout, err
}

// DescribeExtra lists the mode's own parameters.
func (m *Mode) DescribeExtra() ([]param.Param, error) {
	if m.Plugin == "" && m.catalog != nil {
		return nil, nil // the loader has said that it is required
	}
	_, layout, err := m.resolve()
	if err != nil {
		return nil, err
	}
	return layout.Parameters(), nil
}

// Parameters lists the parameters as a loader needs them.
func (l *Layout) Parameters() []param.Param {
	params := slices.Clone(l.Params)
	for i := range params {
		params[i].Formula = !isText(params[i].Kind)
	}
	return params
}

// ExtraCases gives, for the schema, the parameters of every mode of every plugin that starts.
func (m *Mode) ExtraCases() iter.Seq2[map[string]string, []param.Param] {
	return func(yield func(map[string]string, []param.Param) bool) {
		for _, name := range m.catalog.names() {
			p, err := m.catalog.Find(name)
			if err != nil {
				continue // a set that names it is told why
			}
			for _, layout := range p.Modes {
				when := map[string]string{"plugin": name}
				if len(p.Modes) > 1 {
					when["mode"] = layout.Name
				}
				if !yield(when, layout.Parameters()) {
					return
				}
			}
		}
	}
}

// Declare gives the mode's memory room in the state, and settles its parameters.
func (m *Mode) Declare(b *mover.Builder) (err error) {
	if m.plugin, m.layout, err = m.resolve(); err != nil {
		return err
	}
	d := &m.layout.Description
	m.MovesBy, m.OnLand, m.OnFall = cmp.Or(m.MovesBy, d.MovesBy), cmp.Or(m.OnLand, d.OnLand), cmp.Or(m.OnFall, d.OnFall)
	for _, name := range slices.Sorted(maps.Keys(m.Params)) {
		if !slices.ContainsFunc(d.Params, func(p param.Param) bool { return p.Name == name }) {
			err = errors.Join(err, fmt.Errorf("plugin %s has no parameter %q", m.Plugin, name))
		}
	}
	for _, p := range d.Params {
		err = errors.Join(err, m.bindParam(p))
	}
	for _, memory := range d.Memory {
		if clash := checkVariable(b, memory); clash != nil {
			return errors.Join(err, clash)
		}
		m.memory = append(m.memory, newMemoryField(b, memory))
	}
	if d.Rotates {
		b.FullRotation()
	}
	b.Fingerprint(fmt.Sprintln(d.Fingerprint(), m.constants, m.texts))
	return err
}

func (m *Mode) bindParam(p param.Param) error {
	value, given := m.Params[p.Name]
	if !given {
		value, _ = defaultOf(p) // checked with the description
	}
	at := m.layout.columns[p.Name].at
	clamp := func(x float64) float64 { return geom.Clamp(x, p.Min, p.Max) }
	switch p.Kind {
	case param.KindNumber:
		return bind(m, p, value, func(row []float64, x float64) { row[at] = clamp(x) })
	case param.KindBool:
		return bind(m, p, value, func(row []float64, on bool) { row[at] = Flag(on) })
	case param.KindVector:
		return bind(m, p, value, func(row []float64, v geom.Vec3) { PutVec(row[at:], geom.V(clamp(v.X), clamp(v.Y), clamp(v.Z))) })
	}
	return m.bindText(p, value)
}

// bind arranges for a parameter to be put in each row.
func bind[T mover.Datum](m *Mode, p param.Param, given any, put func(row []float64, value T)) error {
	value, ok := given.(mover.Value[T])
	if plain, isPlain := given.(T); isPlain {
		value = mover.Const(plain)
	} else if !ok {
		return fmt.Errorf("%s must be a %s, not a %T", p.Name, p.Kind, given)
	}
	row := make([]float64, m.layout.RowWidth)
	constant, isConstant := value.Constant()
	put(row, constant)
	m.constants = append(m.constants, row[m.layout.columns[p.Name].at:][:width(p.Kind)]...)
	if isConstant {
		return checkConstant(p, constant)
	}
	m.formulas = append(m.formulas, func(t *mover.Tick, row []float64) { put(row, value.Get(t)) })
	return nil
}

func (m *Mode) bindText(p param.Param, given any) error {
	text, ok := given.(string)
	switch value := given.(type) {
	case mover.ModeName:
		text, ok = string(value), true
	case mover.Value[string]:
		text, ok = value.Constant()
	}
	if !ok {
		return fmt.Errorf("%s must be plain text", p.Name)
	}
	m.texts = append(m.texts, text)
	return checkConstant(p, text)
}

// pack fills in a character's row.
func (m *Mode) pack(t *mover.Tick, row []float64) {
	rest := row
	for _, r := range m.layout.readings {
		r.write(t, rest)
		rest = rest[r.width:]
	}
	rest = rest[copy(rest, m.constants):]
	for _, put := range m.formulas {
		put(t, row)
	}
	for _, f := range m.memory {
		f.load(t, rest)
		rest = rest[f.width:]
	}
	for i := range m.layout.probes {
		m.layout.probes[i].answer(t, row)
	}
}

func (m *Mode) storeMemory(t *mover.Tick, from []float64) {
	for _, f := range m.memory {
		f.store(t, from)
		from = from[f.width:]
	}
}

var zeros [3]float64

// End forgets the private memory, so that the mode always begins with it zero.
func (m *Mode) End(t *mover.Tick) {
	for _, f := range m.memory {
		if !f.variable {
			f.store(t, zeros[:])
		}
	}
}

// Batcher returns the plugin, so that all its modes share a call.
func (m *Mode) Batcher() mover.Batcher { return m.plugin }

// Fallback returns the mode for a character whose proposal fails.
func (m *Mode) Fallback() mover.ModeName { return m.FallbackMode }

// Propose is not used: the tick asks the Batcher.
func (m *Mode) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }
