package soak

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// coverage is what the bots have learnt of the level.
type coverage struct {
	*soak
	floors oracle.Floors
	starts []mover.Spawn // one in each cell that a bot has stood in, but for pits and where platforms begin
	seen   map[detect.Cell]bool
	pits   map[detect.Cell]bool
	tried  map[[2]detect.Cell]bool // drops that have been explored, by where they begin and end
}

func newCoverage(s *soak) *coverage {
	p := &coverage{soak: s, seen: map[detect.Cell]bool{}, pits: map[detect.Cell]bool{}, tried: map[[2]detect.Cell]bool{}}
	if flattest := geom.Cos(s.Set.Settings().WalkableFloorAngle); s.Anywhere {
		p.floors = s.level.Solids.Floors(func(normal geom.Vec3) bool { return math.Abs(normal.Z) >= flattest })
	}
	return p
}

func (p *coverage) add(stands []detect.GroundPoint) {
	for _, s := range stands {
		if c := detect.CellOf(s.Position); !p.seen[c] && !p.pits[c] {
			p.seen[c] = true
			if start, fits := p.level.SpawnAt(p.Set, s); fits && !p.level.Solids.Occupied(detect.SolidAt(p.Set, start), 0) {
				p.starts = append(p.starts, start)
			}
		}
	}
}

// pitOf returns a fault if a bot's episode ended in a place with no way out.
func (p *coverage) pitOf(e *episode, bot int) (detect.Fault, bool) {
	const suspectSeconds = 3 // that a bot must stay down before a way out is searched for
	for _, d := range e.watcher.Drops(bot) {
		if e.aborted || len(e.inputs[bot])-d.Landing.Tick < p.level.TicksIn(suspectSeconds) {
			continue
		}
		landing, drop := detect.CellOf(d.Landing.Position), [2]detect.Cell{detect.CellOf(d.From.Position.Scale(0.25)), detect.CellOf(d.Landing.Position.Scale(0.25))}
		if !p.pits[landing] && !p.tried[drop] {
			p.tried[drop] = true
			maps.Copy(p.pits, p.level.Explore(p.Set, d))
		}
		if p.pits[landing] {
			return d.Fault(bot), true
		}
	}
	return detect.Fault{}, false
}

// area returns about how many m² the bots have stood on.
func (p *coverage) area() float64 {
	return float64(len(p.seen)) * detect.CellSize * detect.CellSize / 1e4
}

// pick favours the places that were found last, since they are the frontier.
func (p *coverage) pick(rng *rand.Rand) mover.Spawn {
	if start, ok := p.pickFloor(rng); ok {
		return start
	}
	if len(p.starts) == 0 || rng.IntN(episodesPerRound) == 0 {
		start := p.Starts[rng.IntN(len(p.Starts))]
		if p.shaped {
			start, _ = p.level.Lift(p.Set, start) // a level's places are for the usual capsule
		}
		return start
	}
	return p.starts[int(math.Sqrt(rng.Float64())*float64(len(p.starts)-1))]
}

// pickGroup returns starts that are close together, and clear of each other. Starts that are
// neighbours in the list lie along one bot's path.
func (p *coverage) pickGroup(rng *rand.Rand) (group []mover.Spawn) {
	const widest = 6 // bodies from the first
	shape := p.Set.Shape()
	first, width := rng.IntN(len(p.starts)), 2*max(shape.Half.X, shape.Half.Y)+1
	if shape.Kind == world.BoxShape {
		width = 2*math.Hypot(shape.Half.X, shape.Half.Y) + 1
	}
	for i := 0; i < len(p.starts) && len(group) < p.Together; i++ {
		start := p.starts[(first+i)%len(p.starts)]
		at := start.Position
		touches := func(s mover.Spawn) bool { return s.Position.Sub(at).Vec2().Len() < width }
		if i == 0 || group[0].Position.Sub(at).Len() < widest*width && !slices.ContainsFunc(group, touches) {
			group = append(group, start)
		}
	}
	return group
}

// pickFloor looks for room on any floor, if bots may start anywhere.
func (p *coverage) pickFloor(rng *rand.Rand) (start mover.Spawn, found bool) {
	const tries, gap = 100, 2 // cm
	for range tries {
		point, normal, ok := p.floors.Pick(rng)
		if !ok {
			break
		}
		if p.shaped {
			start.Yaw = float64(rng.IntN(360))
		}
		solid := detect.SolidAt(p.Set, start)
		solid.Center = point.Add(geom.Vec3{Z: solid.Extent(normal)/math.Abs(normal.Z) + gap})
		if p.level.Solids.Depth(solid, 0) == 0 && !p.level.Solids.Occupied(solid, 0) {
			start.Position = solid.Center.MGL()
			return start, true
		}
	}
	return start, false
}
