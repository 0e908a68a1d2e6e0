package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Motion says how a piece moves. The zero value stands still. Sway, Spin and Path
// add up, use the world's axes, and depend on nothing but the time.
type Motion struct {
	// Sway moves the piece by Sway·sin(360°·t/Period), with Period in seconds.
	Sway   geom.Vec3
	Period float64

	// Spin, in degrees a second, turns the piece about the centre of its bounds. A zero Axis means Z.
	Spin float64
	Axis geom.Vec3

	// Path is offsets from the piece's pose. The piece is at the first at time 0, and travels
	// to the last and back at Speed, in cm/s. A lone offset is travelled to from no offset.
	Path  []geom.Vec3
	Speed float64

	// Keys are an animation, in the world's axes, that starts again after its last key. They
	// begin at time 0, are blended linearly, and exclude the rest.
	Keys []Key

	// Posed leaves the motion to the game, through [Edit.Pose]. It excludes the rest.
	Posed bool
}

// minPeriod is the shortest cycle of a motion: no tick could follow a faster one.
const minPeriod = Second / 1000

// script is a Motion, ready to evaluate. A zero period means no such motion.
type script struct {
	moves                              bool
	swayPeriod, spinPeriod, pathPeriod Time
	sway                               geom.Vec3
	axis                               geom.Vec3 // unit; the spin about it is positive
	path                               []geom.Vec3
	distances                          []float64 // along the path, to each of its points
	keys                               *keyframes
}

func newScript(m Motion) (s script, err error) {
	if !inRange(m.Sway) || !inRange(m.Axis) {
		return s, rangeError("the sway or the axis", [2]geom.Vec3{m.Sway, m.Axis})
	}
	if !geom.Finite(m.Period) || !geom.Finite(m.Spin) || !geom.Finite(m.Speed) || m.Speed < 0 {
		return s, errors.New("a motion's period, spin and speed must be numbers, and its speed must not be negative")
	}
	s.moves = !m.Sway.IsZero() || m.Spin != 0 || len(m.Path) > 0
	if len(m.Keys) > 0 {
		if s.moves || m.Posed {
			return s, errors.New("a piece that follows keys cannot also sway, spin, follow a path or be posed")
		}
		s.moves = true
		s.keys, err = newKeyframes(m.Keys)
		return s, err
	}
	if s.moves && m.Posed {
		return s, errors.New("a piece that the game poses cannot also sway, spin or follow a path")
	}
	var swayErr, spinErr error
	if !m.Sway.IsZero() {
		s.sway = m.Sway
		s.swayPeriod, swayErr = period("the sway's period", m.Period)
	}
	if m.Spin != 0 {
		s.axis = unitOrZ(m.Axis).Scale(math.Copysign(1, m.Spin))
		s.spinPeriod, spinErr = period("one turn of the spin", 360/math.Abs(m.Spin))
	}
	err = errors.Join(swayErr, spinErr, s.setPath(m.Path, m.Speed))
	return s, err
}

func period(what string, seconds float64) (Time, error) {
	if t := Seconds(seconds); t >= minPeriod {
		return t, nil
	}
	return 0, fmt.Errorf("%s is %g s, and must be at least %g s", what, seconds, minPeriod.Seconds())
}

func (s *script) setPath(offsets []geom.Vec3, speed float64) (err error) {
	if len(offsets) == 1 {
		offsets = []geom.Vec3{{}, offsets[0]}
	}
	length := 0.0
	for i, offset := range offsets {
		if !inRange(offset) {
			return rangeError("an offset of the path", offset)
		}
		if i > 0 {
			step := offset.Distance(s.path[len(s.path)-1])
			if step < minWidth {
				continue
			}
			length += step
		}
		s.path, s.distances = append(s.path, offset), append(s.distances, length)
	}
	if length > 0 && speed > 0 {
		s.pathPeriod, err = period("the way along the path and back", (length+length)/speed)
	}
	return err
}

// phase returns how far through its cycle a motion is, from 0 to 1.
func phase(at, period Time) float64 {
	rest := at % period
	if rest < 0 {
		rest += period
	}
	return float64(rest) / float64(period)
}

// pose returns where the script has taken a piece whose bounds have the given local centre.
func (s *script) pose(rest geom.Pose, center geom.Vec3, at Time) geom.Pose {
	if s.keys != nil {
		return s.keys.pose(rest, at)
	}
	pose := rest
	if s.spinPeriod != 0 {
		pose.Rotation = geom.AxisAngle(s.axis, geom.Mul(360, phase(at, s.spinPeriod))).Mul(rest.Rotation)
		pose.Position = rest.Apply(center).Sub(pose.Rotation.Rotate(center))
	}
	if s.swayPeriod != 0 {
		pose.Position = pose.Position.AddScaled(s.sway, geom.Sin(geom.Mul(360, phase(at, s.swayPeriod))))
	}
	if len(s.path) > 0 {
		offset, _ := s.alongPath(at)
		pose.Position = pose.Position.Add(offset)
	}
	return pose
}

// alongPath returns the offset, and the velocity with which it was reached.
func (s *script) alongPath(at Time) (offset, velocity geom.Vec3) {
	if s.pathPeriod == 0 {
		return s.path[0], geom.Vec3{}
	}
	length := s.distances[len(s.distances)-1]
	speed := (length + length) / s.pathPeriod.Seconds()
	distance := geom.Mul(length+length, phase(at, s.pathPeriod))
	returning := distance > length || distance == 0
	if distance > length {
		distance = length + length - distance
	}
	end, atCorner := slices.BinarySearch(s.distances, distance)
	if returning {
		speed = -speed
		if atCorner {
			end++
		}
	}
	end = min(end, len(s.path)-1)
	from, to := s.path[end-1], s.path[end]
	share := geom.Remap(distance, s.distances[end-1], s.distances[end], 0, 1)
	return from.Lerp(to, share), to.Sub(from).Unit().Scale(speed)
}

// velocity returns the velocity of the point at arm from the centre of the spin.
func (s *script) velocity(arm geom.Vec3, at Time) (v geom.Vec3) {
	if len(s.path) > 0 {
		_, v = s.alongPath(at)
	}
	if s.swayPeriod != 0 {
		cos := geom.Cos(geom.Mul(360, phase(at, s.swayPeriod)))
		v = v.AddScaled(s.sway, geom.Mul(cos, 2*math.Pi/s.swayPeriod.Seconds()))
	}
	if s.spinPeriod != 0 {
		v = v.AddScaled(s.axis.Cross(arm), 2*math.Pi/s.spinPeriod.Seconds())
	}
	return v
}

// travelBounds returns a box that holds a piece at all times, given its bounds at rest.
func (s *script) travelBounds(box geom.Box) geom.Box {
	if s.spinPeriod != 0 {
		// The corners stay within a cylinder about the axis.
		half := box.Size().Scale(0.5)
		var radius float64
		for _, corner := range [...]geom.Vec3{half, {X: -half.X, Y: half.Y, Z: half.Z}, {X: half.X, Y: -half.Y, Z: half.Z}, {X: half.X, Y: half.Y, Z: -half.Z}} {
			radius = max(radius, corner.Flatten(s.axis).Len())
		}
		a := s.axis.Abs()
		across := geom.V(geom.V(0, a.Y, a.Z).Len(), geom.V(a.X, 0, a.Z).Len(), geom.V(a.X, a.Y, 0).Len())
		box = boxAround(box.Center(), across.Scale(radius).AddScaled(a, a.Dot(half)))
	}
	if len(s.path) > 0 {
		offsets := geom.BoundsOf(s.path...)
		box = geom.Box{Min: box.Min.Add(offsets.Min), Max: box.Max.Add(offsets.Max)}
	}
	return geom.Box{Min: box.Min.Sub(s.sway.Abs()), Max: box.Max.Add(s.sway.Abs())}
}
