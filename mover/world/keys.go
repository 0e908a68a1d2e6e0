package world

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
)

// Key is where a piece is at one moment of [Motion.Keys].
type Key struct {
	At     float64   // in seconds
	Offset geom.Vec3 // from the piece's pose
	Turn   geom.Quat // about the piece's origin; the zero value turns nothing
}

// keyframes is keys, ready to evaluate.
type keyframes struct {
	times []Time
	poses []geom.Pose
	turns bool
}

func newKeyframes(keys []Key) (*keyframes, error) {
	k := &keyframes{}
	for i, key := range keys {
		pose, err := CheckPose(geom.Pose{Position: key.Offset, Rotation: key.Turn})
		if err != nil {
			return nil, fmt.Errorf("key %d: %w", i, err)
		}
		if !geom.Finite(key.At) || i == 0 && key.At != 0 || i > 0 && key.At < keys[i-1].At {
			return nil, errors.New("the times of a motion's keys must start at 0 and rise")
		}
		k.times, k.poses, k.turns = append(k.times, Seconds(key.At)), append(k.poses, pose), k.turns || isRotated(pose.Rotation)
	}
	_, err := period("the time of the last key", keys[len(keys)-1].At)
	return k, err
}

// span returns the key that begins the span that holds a time, and how far through it that is.
func (k *keyframes) span(at Time) (first int, share float64) {
	period := k.times[len(k.times)-1]
	if at %= period; at < 0 {
		at += period
	}
	first = sort.Search(len(k.times), func(i int) bool { return k.times[i] > at }) - 1
	return first, float64(at-k.times[first]) / float64(k.times[first+1]-k.times[first])
}

func (k *keyframes) pose(rest geom.Pose, at Time) geom.Pose {
	i, share := k.span(at)
	moved := k.poses[i].Blend(k.poses[i+1], share)
	if rest.Position = rest.Position.Add(moved.Position); k.turns {
		rest.Rotation = moved.Rotation.Mul(rest.Rotation)
	}
	return rest
}

// velocity returns the velocity of the point at arm from the piece's origin. A jump between two keys has none.
func (k *keyframes) velocity(arm geom.Vec3, at Time) geom.Vec3 {
	i, _ := k.span(at)
	from, to, duration := k.poses[i], k.poses[i+1], k.times[i+1]-k.times[i]
	if duration < minPeriod {
		return geom.Vec3{}
	}
	turn := to.Rotation.Mul(from.Rotation.Inverse())
	axis := geom.V(turn.X, turn.Y, turn.Z).Unit().Scale(math.Copysign(1, turn.W))
	radians := geom.Mul(from.Rotation.AngleTo(to.Rotation), math.Pi/180)
	return to.Position.Sub(from.Position).AddScaled(axis.Cross(arm), radians).Scale(1 / duration.Seconds())
}

// travelBounds returns a box that holds a piece at all times, given its bounds and its origin at rest.
func (k *keyframes) travelBounds(box geom.Box, origin geom.Vec3) geom.Box {
	if k.turns {
		box = geom.BoundsOf(origin).Grow(box.Min.Sub(origin).Abs().Max(box.Max.Sub(origin).Abs()).Len())
	}
	offsets := geom.BoundsOf()
	for _, pose := range k.poses {
		offsets = offsets.Union(geom.BoundsOf(pose.Position))
	}
	return geom.Box{Min: box.Min.Add(offsets.Min), Max: box.Max.Add(offsets.Max)}
}
