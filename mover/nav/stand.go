package nav

import (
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
// others have gone by. One that anything else has moved stays where it is.
func (a *Agent) goBack(b *body, near []*body) flat.Vec {
	if a.crowd.now >= a.stand.until || !a.placed {
		a.stand = stand{Spot: a.spot}
		return flat.Vec{}
	}
	a.noteMadeWay(near)
	home := flat.Of(a.stand.Position)
	distance := home.Sub(b.at).Len()
	inTheWay := func(other *body) bool { return other.goes() || other.at.Sub(home).Len() < b.radius+other.radius }
	if distance <= backWithin || distance > goBackFrom || slices.ContainsFunc(near, inTheWay) || !a.crowd.mesh.Connected(a.spot, a.stand.Spot) {
		return flat.Vec{}
	}
	next := a.crowd.search.path(a.spot, a.stand.Spot)[1]
	return flat.Of(next.Position).Sub(b.at).Unit().Scale(geom.Mul(a.speedFor(distance), goBackPace))
}
