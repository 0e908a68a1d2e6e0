package sets

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/param"
)

// Number is a number in a set, and the keys that lead to it.
type Number struct {
	Path  []string
	Value float64
	// Formula, if not empty, is what the set has there. The number multiplies it, and starts as 1.
	Formula  string
	Unit     string
	Min, Max float64
}

// Text writes the number as a set does, but with no quotes.
func (n Number) Text() string {
	text := strconv.FormatFloat(n.Value, 'f', -1, 64)
	if n.Formula != "" {
		return text + " * (" + n.Formula + ")"
	}
	return text
}

// node returns a set that holds the number alone.
func (n Number) node(at doc.Pos) *doc.Node {
	node := &doc.Node{Pos: at, Kind: doc.Scalar, Text: n.Text()}
	for _, key := range slices.Backward(n.Path) {
		node = node.Wrap(key)
	}
	return node
}

// listNumbers finds the numbers that a set which extends this one could change one by one.
func (c *Compiler) listNumbers() {
	for _, p := range settingParams {
		if value, ok := p.Field(&c.b.Settings).(*float64); ok {
			c.listNumber(c.file.Node("settings").Get(p.Name), p, value, "settings", p.Name)
		}
	}
	anyNumber := param.Param{Kind: param.KindNumber, Min: math.Inf(-1), Max: math.Inf(1)}
	for _, e := range c.section("define", maxNames) {
		// A formula is scaled only where it stands for a setting. Any other may be a part of a condition.
		isSetting := slices.ContainsFunc(c.set.Numbers, func(n Number) bool { return n.Formula == e.Key })
		if _, plain := e.Value.AsNumber(); plain || isSetting {
			c.listNumber(e.Value, anyNumber, nil, "define", e.Key)
		}
	}
	for _, e := range c.section("modifiers", maxModes) {
		c.listSettingsOf(e, "modifiers", "settings", nil)
		c.listSettingsOf(e, "modifiers", "add", &anyNumber)
		c.listSettingsOf(e, "modifiers", "multiply", &anyNumber)
	}
	for _, e := range c.section("modes", maxModes) {
		c.listSettingsOf(e, "modes", "settings", nil)
		t, _ := c.modeType(e, e.Value) // it has been found before
		for i, key := range ParamKeys(t.Params) {
			var usual *float64
			if value, ok := key.Default.(float64); ok {
				usual = &value
			}
			c.listNumber(e.Value.Get(key.Name), t.Params[i], usual, "modes", e.Key, key.Name)
		}
	}
}

// listSettingsOf lists the settings that a mode or a modifier has under a key. They have their own
// units and limits, unless others are given.
func (c *Compiler) listSettingsOf(owner doc.Entry, section, key string, limits *param.Param) {
	for _, e := range c.problems.Entries(owner.Value.Get(key), key) {
		if i := spelling.Match(e.Key, settingWords); i >= 0 {
			c.listNumber(e.Value, *cmp.Or(limits, &settingParams[i]), nil, section, owner.Key, key, settingWords[i])
		}
	}
}

// listNumber takes the value from the file, or else the one that is given, if any.
func (c *Compiler) listNumber(n *doc.Node, p param.Param, otherwise *float64, path ...string) {
	number := Number{Path: path, Unit: p.Unit, Min: p.Min, Max: p.Max}
	switch value, plain := n.AsNumber(); {
	case p.Kind != param.KindNumber:
		return
	case plain:
		number.Value = value
	case n.Is(doc.Scalar):
		number = Number{Path: path, Value: 1, Formula: strings.Join(strings.Fields(n.Text), " "), Max: math.Inf(1)}
	case otherwise != nil:
		number.Value = *otherwise
	default:
		return
	}
	c.set.Numbers = append(c.set.Numbers, number)
}
