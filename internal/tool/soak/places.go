package soak

import (
	"math"
	"math/rand/v2"

	"github.com/footwork-go/footwork/internal/tool/soak/plain"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// cellSize, in cm, is how finely places are told apart.
const cellSize = 50

type cell [3]int32

func cellOf(p geom.Vec3) cell {
	return cell{int32(math.Floor(p.X / cellSize)), int32(math.Floor(p.Y / cellSize)), int32(math.Floor(p.Z / cellSize))}
}

// places is what the bots have learnt of the level.
type places struct {
	*soak
	floors plain.Floors
	starts []geom.Vec3 // one in each cell that a bot has stood in, but for pits
	seen   map[cell]bool
	pits   map[cell]bool
	tried  map[[2]cell]bool // drops that have been explored, by where they begin and end
}

func newPlaces(s *soak) *places {
	p := &places{soak: s, seen: map[cell]bool{}, pits: map[cell]bool{}, tried: map[[2]cell]bool{}}
	if flattest := geom.Cos(s.Set.Settings().WalkableFloorAngle); s.Anywhere {
		p.floors = s.level.Floors(func(normal geom.Vec3) bool { return math.Abs(normal.Z) >= flattest })
	}
	return p
}

func (p *places) add(l *life) {
	for _, s := range l.stood {
		if c := cellOf(s.position); !p.seen[c] && !p.pits[c] {
			p.seen[c], p.starts = true, append(p.starts, s.position)
		}
	}
}

// area returns about how many m² the bots have stood on.
func (p *places) area() float64 { return float64(len(p.starts)) * cellSize * cellSize / 1e4 }

// pick favours the places that were found last, since they are the frontier.
func (p *places) pick(dice *rand.Rand) mover.Spawn {
	if at, ok := p.pickFloor(dice); ok {
		return mover.Spawn{Position: gameVec(at)}
	}
	if len(p.starts) == 0 || dice.IntN(roundLives) == 0 {
		return p.Starts[dice.IntN(len(p.Starts))]
	}
	return mover.Spawn{Position: gameVec(p.starts[int(math.Sqrt(dice.Float64())*float64(len(p.starts)-1))])}
}

// pickFloor looks for room on any floor, if bots may start anywhere.
func (p *places) pickFloor(dice *rand.Rand) (geom.Vec3, bool) {
	const tries, gap = 100, 2 // cm
	s := p.Set.Settings()
	c := world.Capsule{Up: geom.Vec3{Z: 1}, Radius: s.CapsuleRadius, HalfHeight: max(s.CapsuleHalfHeight, s.CapsuleRadius)}
	for range tries {
		point, normal, ok := p.floors.Pick(dice)
		if !ok {
			break
		}
		c.Center = point.AddScaled(c.Up, c.HalfHeight-c.Radius+c.Radius/math.Abs(normal.Z)+gap)
		if p.level.Depth(c, 0) == 0 {
			return c.Center, true
		}
	}
	return c.Center, false
}
