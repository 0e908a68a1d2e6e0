package netcode

import (
	"cmp"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A proxy state is sent as its difference from what an older one leads both ends to expect.

// commonValues is how many values change often. usualBits is about how large their differences are.
const commonValues = atStance + 1

var usualBits = [commonValues]int{
	atFeet: 4, 4, 5, atVelocity: 4, 4, 5, atHeading: 2, atMove: 0, 0, 3, atYaw: 4, atPitch: 1, atButtons: 3, atStance: 2,
}

type values = [proxyValues]int64

// expectTurn turns the heading, the stick and the velocity as the look has turned.
func expectTurn(v *values, yaw int64) {
	turn := wrapAngle(yaw-v[atYaw], perLookDegree)
	sin, cos := geom.SinCos(float64(turn) / perLookDegree)
	for _, at := range [...]int{atMove, atVelocity} {
		x, y := float64(v[at]), float64(v[at+1])
		v[at], v[at+1] = quantize(geom.Mul(x, cos)-geom.Mul(y, sin), 1), quantize(geom.Mul(x, sin)+geom.Mul(y, cos), 1)
	}
	v[atHeading] = wrapAngle(v[atHeading]+turn*(perDegree/perLookDegree), perDegree)
}

func wrapAngle(steps, perUnit int64) int64 {
	half := 180 * perUnit
	return ((steps+half)%(2*half)+2*half)%(2*half) - half
}

// expectedFeet returns where the feet are on an axis if the velocity has changed evenly.
func expectedFeet(base, now *values, axis int, age mover.Time) int64 {
	speed := float64(base[atVelocity+axis]+now[atVelocity+axis]) / (2 * perSpeed)
	return base[atFeet+axis] + quantize(geom.Mul(speed, age.Seconds()), perCentimetre)
}

// cost returns the bits that the values after the feet take.
func cost(now, expected *values) (n int) {
	for i := atVelocity; i < atYaw; i++ {
		n += numberBits(now[i]-expected[i], usualBits[i])
	}
	return n
}

func (s *ProxyState) write(out *wire.Writer, base *ProxyState, at, age mover.Time) {
	w, now := bitWriter{out: out}, &s.values
	defer w.end()
	looksAlike := s.appearance.equal(base.appearance)
	if !w.flag(*now != base.values || !looksAlike) {
		return
	}
	expected := base.values
	w.number(now[atYaw]-expected[atYaw], usualBits[atYaw])
	if now[atYaw] != expected[atYaw] {
		if expectTurn(&expected, now[atYaw]); !w.flag(cost(now, &expected) < cost(now, &base.values)) {
			expected = base.values
		}
	}
	for i := atVelocity; i < commonValues; i++ {
		if i != atYaw {
			w.number(now[i]-expected[i], usualBits[i])
		}
	}
	for axis := range 3 {
		w.number(now[atFeet+axis]-expectedFeet(&base.values, now, axis, age), usualBits[atFeet+axis])
	}
	for i := commonValues; i < proxyValues; i++ {
		if now[i] != expected[i] {
			w.flag(true)
			w.put(uint64(i-commonValues), rareValueBits)
			w.number(now[i]-expected[i], rareUsualBits)
		}
	}
	if !looksAlike {
		w.flag(true)
		w.put(proxyValues-commonValues, rareValueBits) // the one after the last
		s.appearance.write(&w, base.appearance, at)
	}
	w.flag(false)
}

const (
	rareValueBits = 5 // to name one of the other values
	rareUsualBits = 4
)

// read turns the base that a proxy state was written against into that proxy state.
func (s *ProxyState) read(in *wire.Reader, m *Match, at, age mover.Time) {
	r, now, base := bitReader{in: in}, &s.values, s.values
	if r.flag() {
		yaw := now[atYaw] + r.number(usualBits[atYaw])
		if yaw != now[atYaw] && r.flag() {
			expectTurn(now, yaw)
		}
		for i := atVelocity; i < commonValues; i++ {
			if i != atYaw {
				now[i] += r.number(usualBits[i])
			}
		}
		now[atYaw] = yaw
		for axis := range 3 {
			now[atFeet+axis] = expectedFeet(&base, now, axis, age) + r.number(usualBits[atFeet+axis])
		}
		for r.flag() {
			if i := commonValues + int(r.get(rareValueBits)); i < proxyValues {
				now[i] += r.number(rareUsualBits)
			} else if in.Require(i == proxyValues) {
				s.appearance = readAppearance(&r, s.appearance, at)
			} else {
				break
			}
		}
	}
	set, mode := uint64(now[atSet]), uint64(now[atStance])>>2
	in.Require(set < uint64(len(m.Sets)) && mode < uint64(len(m.modes[set])) && !s.vec(atUp, 1).IsZero() && uint64(now[atKind]) <= uint64(world.NoShape))
}

// WriteProxy encodes a net frame's proxy state as it differs from that of an earlier one, which may be nil and 0.
func (m *Match) WriteProxy(w *wire.Writer, proxy *ProxyState, netFrame int64, base *ProxyState, baseFrame int64) {
	proxy.write(w, cmp.Or(base, &blankProxy), m.NetFrameTime(netFrame), m.age(netFrame, baseFrame))
}

func (m *Match) age(netFrame, baseFrame int64) mover.Time {
	return mover.Time(bit(baseFrame != 0)*(m.NetFrameTick(netFrame)-m.NetFrameTick(baseFrame))) * m.Period
}
