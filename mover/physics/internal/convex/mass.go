package convex

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

// Mass returns the volume, and the inertia of one kg spread evenly through it.
func (s *Shape) Mass() (volume float64, inertia mat3.M) {
	if s.isRound() {
		return s.capsuleMass()
	}
	var moments mat3.M // the integral of p·pᵀ
	for t := range s.Triangles {
		v := geom.Mul(t[0].Dot(t[1].Cross(t[2])), 1.0/6)
		volume += v
		for _, p := range [...]geom.Vec3{t[0], t[1], t[2], t[0].Add(t[1]).Add(t[2])} {
			moments = moments.AddScaled(mat3.Outer(p, p), v/20)
		}
	}
	trace := (moments.X.X + moments.Y.Y + moments.Z.Z) / volume
	inertia = mat3.Diagonal(geom.V(trace, trace, trace))
	return volume, inertia.AddScaled(moments, -1/volume)
}

func (s *Shape) capsuleMass() (volume float64, inertia mat3.M) {
	r, h := s.radius, s.vertices[1].Z
	rr, hh := geom.Mul(r, r), geom.Mul(h, h)
	tube, ball := geom.Mul(2*math.Pi*rr, h), geom.Mul(4.0/3*math.Pi*rr, r)
	volume = tube + ball
	along := geom.Mul(tube, rr/2) + geom.Mul(ball, 0.4*rr)
	across := geom.Mul(tube, geom.Mul(rr, 0.25)+hh/3) + geom.Mul(ball, geom.Mul(0.4, rr)+hh+geom.Mul(0.75*h, r))
	return volume, mat3.Diagonal(geom.V(across, across, along).Scale(1 / volume))
}

// Below returns the volume and the centre of the part where up·p is under level.
func (s *Shape) Below(up geom.Vec3, level float64) (volume float64, center geom.Vec3) {
	if s.isRound() {
		return s.capsuleBelow(up, level)
	}
	return s.polyhedronBelow(up, level, up.Scale(min(level, s.Outer)))
}

// polyhedronBelow sums tetrahedra from an apex, which must be on the plane if that cuts the shape.
func (s *Shape) polyhedronBelow(up geom.Vec3, level float64, apex geom.Vec3) (volume float64, center geom.Vec3) {
	for t := range s.Triangles {
		var room [4]geom.Vec3
		part := geom.ClipPolygon(room[:0], t[:], func(p geom.Vec3) float64 { return level - up.Dot(p) })
		for i := 2; i < len(part); i++ {
			a, b, c := part[0].Sub(apex), part[i-1].Sub(apex), part[i].Sub(apex)
			v := geom.Mul(a.Dot(b.Cross(c)), 1.0/6)
			volume, center = volume+v, center.AddScaled(a.Add(b).Add(c), v)
		}
	}
	if volume < 1e-9 {
		return 0, geom.Vec3{}
	}
	return volume, apex.AddScaled(center, 0.25/volume)
}

// capsuleBelow is exact for a sphere. It cuts a capsule into discs, each of which is wet up to a chord.
func (s *Shape) capsuleBelow(up geom.Vec3, level float64) (volume float64, center geom.Vec3) {
	whole, _ := s.capsuleMass()
	r, half := s.radius, s.vertices[1].Z
	if half == 0 {
		depth := geom.Clamp(level/r+1, 0, 2) // in radii
		return geom.Mul(depth*depth*(3-depth), whole/4), up.Scale(-0.75 * (2 - depth) * (2 - depth) / (3 - depth) * r)
	}
	const capDiscs, tubeDiscs = 6, 12
	across, total := geom.V(up.X, up.Y, 0), 0.0
	addDisc := func(z, radius, thickness float64) {
		// A disc's heights spread across it and along the axis. The second counts as the first would with the same variance.
		tilt, rise := across.Scale(radius), geom.Mul(up.Z, thickness)
		reach := math.Sqrt(tilt.LenSq() + geom.Mul(rise, rise)/3)
		x := geom.Clamp((level-geom.Mul(up.Z, z))/reach, -1, 1)
		chord, size := math.Sqrt(1-geom.Mul(x, x)), geom.Mul(radius*radius, thickness)
		wet := geom.Mul(size, geom.Acos(-x)/180+geom.Mul(x, chord)/math.Pi)
		total, volume = total+size, volume+wet
		center = center.AddScaled(geom.Vec3{Z: z}, wet).AddScaled(tilt, -2/(3*math.Pi)*size*chord*chord*chord*radius/reach)
	}
	for i := range tubeDiscs {
		addDisc(geom.Mul(half, float64(2*i+1-tubeDiscs)/tubeDiscs), r, 2*half/tubeDiscs)
	}
	for i := range capDiscs {
		out := float64(2*i+1) / (2 * capDiscs)
		z, radius := half+geom.Mul(out, r), geom.Mul(r, math.Sqrt(1-geom.Mul(out, out)))
		addDisc(z, radius, r/capDiscs)
		addDisc(-z, radius, r/capDiscs)
	}
	if volume <= 0 {
		return 0, geom.Vec3{}
	}
	return geom.Mul(volume/total, whole), center.Scale(1 / volume)
}
