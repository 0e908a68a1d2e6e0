package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// homeTolerance, in cm, is near enough to where an agent stood.
	homeTolerance = 5.0
	// maxReturnDistance, in cm, is the furthest that it comes back.
	maxReturnDistance = 600.0
	// returnTimeout is how long it waits for its place to come free, once all is still.
	returnTimeout = 3 * mover.Second
	// returnPace is a share of its speed.
	returnPace = 0.5
)

// An idleHome is where an agent with no goal belongs.
type idleHome struct {
	Spot
	until mover.Time // it has made way, and means to go back until then
}

// markYielded records that an agent with no goal is moving for another's sake.
func (a *Agent) markYielded(near []*body) {
	if !a.route.active && a.onMesh && slices.ContainsFunc(near, (*body).isMoving) {
		a.home.until = a.crowd.now + returnTimeout
	}
}

func (b *body) isMoving() bool {
	return b.preferred != vec2.Vec{} || b.agent == nil && b.velocity != vec2.Vec{}
}

// returnHome returns the velocity with which an agent that made way returns, once the
// others have gone by. If its place is taken, it comes as near as there is room. One
// that anything else has moved stays where it is.
func (a *Agent) returnHome(b *body, near []*body) vec2.Vec {
	if a.crowd.now >= a.home.until || !a.onMesh || a.afloat.active {
		a.home = idleHome{Spot: a.spot}
		return vec2.Vec{}
	}
	a.markYielded(near)
	home := vec2.Of(a.home.Position)
	distance := home.Sub(b.at).Len()
	if distance <= homeTolerance || distance > maxReturnDistance || slices.ContainsFunc(near, (*body).isMoving) || !a.surface.mesh.Connected(a.spot, a.home.Spot) {
		return vec2.Vec{}
	}
	next := a.searcher().path(a.spot, a.home.Spot)[1]
	toward := vec2.Of(next.Position).Sub(b.at).Unit()
	if slices.ContainsFunc(near, func(other *body) bool { return other.at.Sub(home).Len() < b.radius+other.radius }) {
		distance = b.roomAhead(toward, near)
	}
	return toward.Scale(geom.Mul(a.speedFor(distance), returnPace))
}

// roomAhead returns how far b can go in a direction and stay clear of those that stand there.
func (b *body) roomAhead(direction vec2.Vec, near []*body) float64 {
	room := maxReturnDistance
	for _, other := range near {
		offset, width := b.offsetTo(other), b.clearance(other)
		if offset.Dot(direction) > 0 && math.Abs(direction.Cross(offset)) < width {
			room = min(room, max(offset.Len()-geom.Mul(pushRange, width), 0))
		}
	}
	return room
}
