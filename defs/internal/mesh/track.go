package mesh

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxKeys limits the keys of a track: ten minutes at 120 a second.
const maxKeys = 72_000

// maxClipSeconds limits the time of a key, which keeps stepSeconds meaningful.
const maxClipSeconds = 86_400

// stepSeconds is how long a stepped key's jump takes once keys are linear:
// far below any tick, and enough to keep times distinct.
const stepSeconds = 1e-6

// A cubic span is cut into pieces of at most curveSeconds, the shortest usual
// tick, but into no more than maxCurvePieces.
const (
	curveSeconds   = 1.0 / 240
	maxCurvePieces = 256
)

// Interpolations, by their glTF names.
const (
	linear = "LINEAR"
	step   = "STEP"
	cubic  = "CUBICSPLINE"
)

type animation struct {
	Name     string
	Channels list[channel]
	Samplers list[sampler]
}

type channel struct {
	Sampler int
	Target  struct {
		Node *int
		Path string
	}
}

type sampler struct {
	Input, Output int
	Interpolation string
}

// A track is one part of a node's pose through time.
type track struct {
	part          int
	interpolation string
	times, values *accessor
}

func (d *document) openTrack(s *sampler, part int) (t *track, err error) {
	t = &track{part: part, interpolation: s.Interpolation}
	if t.times, err = d.accessor(s.Input, scalar); err != nil {
		return nil, err
	}
	if t.values, err = d.accessor(s.Output, partShape(part)); err != nil {
		return nil, err
	}
	want := t.times.count
	switch t.interpolation {
	case "", linear, step:
	case cubic:
		want *= 3
	default:
		return nil, fmt.Errorf("%.20q is not an interpolation; glTF has %s, %s and %s", t.interpolation, linear, step, cubic)
	}
	if t.times.count == 0 || t.times.count > maxKeys {
		return nil, fmt.Errorf("a track has %d keys; it may have 1 to %d", t.times.count, maxKeys)
	}
	if t.values.count != want {
		return nil, fmt.Errorf("a track has %d values where its keys need %d", t.values.count, want)
	}
	return t, nil
}

func (t *track) time(key int) float64 { return t.times.at(key)[0] }

func (t *track) value(key int) [4]float64 {
	if t.interpolation == cubic {
		return t.values.at(3*key + 1) // between its two tangents
	}
	return t.values.at(key)
}

// appendTimes adds the times between which the track is close to linear. It
// stops early once there are more than limit.
func (t *track) appendTimes(times []float64, limit int) ([]float64, error) {
	last := math.Inf(-1)
	for key := 0; key < t.times.count && len(times) <= limit; key++ {
		now := t.time(key)
		if !(now >= last && math.Abs(now) <= maxClipSeconds) {
			return nil, errors.New("the times of a track's keys must rise, and stay within a day")
		}
		if key > 0 && t.interpolation == step && t.value(key) != t.value(key-1) {
			times = append(times, max(now-stepSeconds, last))
		}
		if key > 0 && t.interpolation == cubic {
			pieces := min(math.Ceil((now-last)/curveSeconds), maxCurvePieces)
			for i := 1.0; i < pieces; i++ {
				times = append(times, last+float64((now-last)*(i/pieces)))
			}
		}
		times, last = append(times, now), now
	}
	return times, nil
}

// sample holds the first and last values outside the keys.
func (t *track) sample(now float64) [4]float64 {
	next := sort.Search(t.times.count, func(key int) bool { return t.time(key) > now })
	if next == 0 || next == t.times.count || t.interpolation == step {
		return t.value(max(next-1, 0))
	}
	from, to := t.value(next-1), t.value(next)
	span := t.time(next) - t.time(next-1)
	u := (now - t.time(next-1)) / span
	switch {
	case t.interpolation == cubic:
		leaving, arriving := t.values.at(3*next-1), t.values.at(3*next)
		ease := float64(u * u * (3 - float64(2*u)))
		bend := blend(leaving, u*(1-u)*(1-u), arriving, u*u*(u-1))
		return blend(blend(from, 1-ease, to, ease), 1, bend, span)
	case t.part == rotation:
		return slerp(from, to, u)
	}
	return blend(from, 1-u, to, u)
}

// blend returns a·wa + b·wb.
func blend(a [4]float64, wa float64, b [4]float64, wb float64) (sum [4]float64) {
	for i := range sum {
		sum[i] = float64(a[i]*wa) + float64(b[i]*wb)
	}
	return sum
}

// slerp turns at an even rate, the short way round. The result is not of unit length.
func slerp(from, to [4]float64, u float64) [4]float64 {
	const straight = 0.01 // degrees; below this the sines vanish, and a blend is as good
	cos := toQuat(from).Dot(toQuat(to))
	side, angle := math.Copysign(1, cos), geom.Acos(math.Abs(cos))
	if angle < straight {
		return blend(from, 1-u, to, side*u)
	}
	return blend(from, geom.Sin(geom.Mul(1-u, angle)), to, side*geom.Sin(geom.Mul(u, angle)))
}
