package motion

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// These lengths are in cm for a character of human size. They shrink with a small one.

// A walker hovers, so that it catches on no seam. The gap under it is put back to restGap
// only when it leaves the band, or standing on a slope would creep.
func gapBand(t *mover.Tick) (low, high float64) {
	scale := t.Scale()
	return geom.Mul(1.9, scale), geom.Mul(2.4, scale)
}

func minGap(t *mover.Tick) float64  { low, _ := gapBand(t); return low }
func maxGap(t *mover.Tick) float64  { _, high := gapBand(t); return high }
func restGap(t *mover.Tick) float64 { return geom.Mul(2.15, t.Scale()) }

// stepSideGap is the widest gap at which a walker is still on the floor beside a step, and
// not on the step's edge. A step up starts by gaining more than this.
func stepSideGap(t *mover.Tick) float64 { return geom.Mul(3.5, t.Scale()) }

// rimWidth is the outer rim of the capsule, which cannot stand on anything.
func rimWidth(t *mover.Tick) float64 { return geom.Mul(0.15, t.Scale()) }

// trimDepth is how far a moulding may stand out of a wall. A flat shape steps round one that is no
// deeper, and not onto it.
func trimDepth(t *mover.Tick) float64 { return geom.Mul(5, t.Scale()) }

// shortReach is how far a floor is looked for at first. A short sweep has fewer triangles
// to look at.
func shortReach(t *mover.Tick) float64 { return geom.Mul(8, t.Scale()) }

// skin is the gap that a move leaves to a surface.
func skin(t *mover.Tick) float64 { return geom.Mul(mover.Skin, t.Scale()) }
