package anim

import "github.com/footwork-go/footwork/mover/geom"

// Path is a course through space, as keys joined by straight lines in order of
// At: root motion, or an offset from a straight line.
type Path []PathKey

// PathKey is one key of a [Path]. Offset is forward, left and up.
type PathKey struct {
	At     float64
	Offset geom.Vec3
	Yaw    float64
}

// At returns the path's key at x. An empty path is zero everywhere.
func (p Path) At(x float64) PathKey {
	if len(p) == 0 {
		return PathKey{At: x}
	}
	i, j, share := bracket(len(p), x, func(i int) float64 { return p[i].At })
	return PathKey{x, p[i].Offset.Lerp(p[j].Offset, share), geom.Lerp(p[i].Yaw, p[j].Yaw, share)}
}
