package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxSlides caps the surfaces that one move follows. The rest of it is dropped.
	maxSlides = 8

	// wallNormalUp is the upward part of a normal, about 15° from level, below which a
	// surface is a wall that a move up or down may brush along.
	wallNormalUp = 0.26
)

// planes are the surfaces that a shape is touching, as their normals.
type planes struct {
	normals [4]geom.Vec3
	count   int
}

// add notes a touch. If the shape has moved on since the earlier ones, they may have been
// left behind, and are met again if they have not.
func (p *planes) add(normal geom.Vec3, movedOn bool) {
	const sameCosine = 1 - 1e-12
	if movedOn {
		p.count = 0
	}
	for i := range p.count {
		if p.normals[i].Dot(normal) > sameCosine {
			p.normals[i] = normal
			return
		}
	}
	if p.count == len(p.normals) {
		p.count = copy(p.normals[:], p.normals[1:])
	}
	p.normals[p.count] = normal
	p.count++
}

// clip returns the nearest vector to v that goes into none of the planes. Callers clip
// what was first wished for, not what the last plane left of it: every slide then gains
// ground, so a corner cannot shake a character to and fro.
func (p *planes) clip(v geom.Vec3) geom.Vec3 {
	const rounding = 1e-12
	normals, slack := p.normals[:p.count], rounding*v.Len()
	if clearsPlanes(normals, v, slack) {
		return v
	}
	for _, n := range normals {
		if slid := v.Flatten(n); n.Dot(v) < 0 && clearsPlanes(normals, slid, slack) {
			return slid
		}
	}
	var best geom.Vec3
	for i, n := range normals {
		for _, other := range normals[:i] {
			if slid := v.Along(n.Cross(other).Unit()); slid.LenSq() > best.LenSq() && clearsPlanes(normals, slid, slack) {
				best = slid
			}
		}
	}
	return best
}

func clearsPlanes(normals []geom.Vec3, v geom.Vec3, slack float64) bool {
	for _, n := range normals {
		if n.Dot(v) < -slack {
			return false
		}
	}
	return true
}

// clipAlongFloor is clip for a level vector that is to follow a floor. Each plane then stands
// upright on the line where it meets the floor, so none lifts the shape or presses it
// down.
func (p *planes) clipAlongFloor(floor, up, v geom.Vec3) geom.Vec3 {
	const upright = 1e-18 // squared; a plane with less is parallel to the floor
	var level planes
	for _, n := range p.normals[:p.count] {
		if wall := n.AddScaled(floor, -n.Dot(up)/floor.Dot(up)); wall.LenSq() > upright {
			level.add(wall.Unit(), false)
		}
	}
	return level.clip(v).Flatten(up)
}

// clipFall is clip for a falling velocity, which the planes may not turn further upwards.
func (p *planes) clipFall(up, v geom.Vec3) geom.Vec3 {
	slid, allowed := p.clip(v), max(v.Dot(up), 0)
	climb := slid.Dot(up)
	if climb <= allowed {
		return slid
	}
	level := p.clipAlongFloor(up, up, v.Flatten(up))
	if allowed == 0 {
		return p.clip(level.Add(v.Along(up)))
	}
	return level.Lerp(slid, allowed/climb)
}

// deflectsOppositely reports whether a plane that leans away would, on level ground, turn a wish
// to the other side than the one that a slide takes.
func (p *planes) deflectsOppositely(up, wish, slide geom.Vec3) bool {
	for _, n := range p.normals[:p.count] {
		if side := n.Cross(up); n.Dot(up) > 0 && n.Dot(wish) < 0 && side.Dot(wish)*side.Dot(slide) < 0 {
			return true
		}
	}
	return false
}

// wedge returns the direction in which a weight would slide down the planes, and the normal of
// the floor that would let it slide the same way.
func (p *planes) wedge(up geom.Vec3) (direction, normal geom.Vec3) {
	direction = p.clip(up.Neg())
	return direction, up.Add(direction).Unit()
}

// slideHorizontal moves the character level, along whatever it meets.
func slideHorizontal(t *mover.Tick, delta geom.Vec3) {
	var walls planes
	var hit world.Hit
	clipped, up := delta, t.Up()
	for range maxSlides / 2 {
		share, blocked := t.Move(clipped, &hit)
		if !blocked {
			return
		}
		walls.add(hit.Normal, share*clipped.Len() > skin(t))
		delta = delta.Scale(1 - share)
		clipped = walls.clipAlongFloor(up, up, delta)
	}
}

// slideVertical moves the character up, or down for a negative height, and returns how far it
// got. It brushes along walls, which are seldom exactly upright.
func slideVertical(t *mover.Tick, height float64) float64 {
	const upright = 0.8 // cosine
	var walls planes
	var hit world.Hit
	from, up := t.Position(), t.Up()
	delta := up.Scale(height)
	clipped := delta
	for range maxSlides / 2 {
		share, blocked := t.Move(clipped, &hit)
		if !blocked || math.Abs(hit.Normal.Dot(up)) > wallNormalUp {
			break
		}
		walls.add(hit.Normal, share*clipped.Len() > skin(t))
		delta = delta.Scale(1 - share)
		// Between two walls that are nearly parallel, the way up or down may be nearly level.
		if clipped = walls.clip(delta); t.State().Shaped() && math.Abs(clipped.Dot(up)) < geom.Mul(upright, clipped.Len()) {
			break
		}
	}
	return t.Position().Sub(from).Dot(up)
}
