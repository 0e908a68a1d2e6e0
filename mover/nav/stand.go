package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

const (
	// backWithin, in cm, is near enough to where an agent stood.
	backWithin = 5.0
	// goBackFrom, in cm, is the furthest that it comes back.
	goBackFrom = 600.0
	// goBackFor is how long it waits for its place to come free, once all is still.
	goBackFor = 3 * mover.Second
	// goBackPace is a share of its speed.
	goBackPace = 0.5
)

// A stand is where an agent with no goal belongs.
type stand struct {
	Spot
	until mover.Time // it has made way, and means to go back until then
}

// noteMadeWay records that an agent with no goal is moving for another's sake.
func (a *Agent) noteMadeWay(near []*body) {
	if !a.trip.underWay && a.placed && slices.ContainsFunc(near, (*body).goes) {
		a.stand.until = a.crowd.now + goBackFor
	}
}

func (b *body) goes() bool { return b.want != flat.Vec{} || b.agent == nil && b.velocity != flat.Vec{} }

// goBack returns the velocity with which an agent that made way returns, once the
// others have gone by. If its place is taken, it comes as near as there is room. One
// that anything else has moved stays where it is.
func (a *Agent) goBack(b *body, near []*body) flat.Vec {
	if a.crowd.now >= a.stand.until || !a.placed {
		a.stand = stand{Spot: a.spot}
		return flat.Vec{}
	}
	a.noteMadeWay(near)
	home := flat.Of(a.stand.Position)
	distance := home.Sub(b.at).Len()
	if distance <= backWithin || distance > goBackFrom || slices.ContainsFunc(near, (*body).goes) || !a.crowd.mesh.Connected(a.spot, a.stand.Spot) {
		return flat.Vec{}
	}
	next := a.crowd.search.path(a.spot, a.stand.Spot)[1]
	toward := flat.Of(next.Position).Sub(b.at).Unit()
	if slices.ContainsFunc(near, func(other *body) bool { return other.at.Sub(home).Len() < b.radius+other.radius }) {
		distance = b.roomAhead(toward, near)
	}
	return toward.Scale(geom.Mul(a.speedFor(distance), goBackPace))
}

// roomAhead returns how far b can go in a direction and stay clear of those that stand there.
func (b *body) roomAhead(direction flat.Vec, near []*body) float64 {
	room := goBackFrom
	for _, other := range near {
		offset, width := b.offsetTo(other), b.clearance(other)
		if offset.Dot(direction) > 0 && math.Abs(direction.Cross(offset)) < width {
			room = min(room, max(offset.Len()-geom.Mul(pressReach, width), 0))
		}
	}
	return room
}
