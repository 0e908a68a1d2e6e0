package cull

import "github.com/footwork-go/footwork/mover/geom"

// The assembly knows the layout of these types.

// block is eight triangles.
type block struct {
	corners [9][lanes]float32 // X, Y and Z of A, of B and of C, from the origin
}

// sweep is a capsule's motion.
type sweep struct {
	center, delta [3]float32
	half, radius  float32
}

// prismSweep is a prism's motion. Its radius is the prism's Round, and all else is in its sizes.
type prismSweep struct {
	sweep
	bounds, sizes     [3]float32 // half of each: along the world's axes, and along its own
	forward, left, up [3]float32
}

func narrow(to *[3]float32, v geom.Vec3) {
	to[0], to[1], to[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// unusedBlock has its triangles so far away that nothing meets them.
var unusedBlock = func() (b block) {
	const farAway = 1e9 // cm
	for i := range len(b.corners) * lanes {
		b.corners[i/lanes][i%lanes] = farAway
	}
	return b
}()

func (s *Culler) beginBlocks(count int) {
	if s.blocks = s.blocks[:(count+lanes-1)/lanes]; count > 0 {
		s.blocks[len(s.blocks)-1] = unusedBlock
	}
}
