package world

import "github.com/footwork-go/footwork/mover/geom"

// WithoutSIMD makes a view that has had no query work as it does on a CPU with no vector kernel.
func (v *View) WithoutSIMD() *View { return v.withStores(48, 256) }

// WithoutCuller makes such a view walk the trees in every query.
func (v *View) WithoutCuller() *View { return v.withStores(0, 0) }

func (v *View) withStores(own, large int) *View {
	v.Share(newScratch(large, false))
	v.own = store{}
	v.own.reserve(own, false)
	return v
}

// NumberMovesFrom starts the log of a new world at a number, as a long match would have left it.
func (w *World) NumberMovesFrom(n uint32) {
	w.log = &moveLog{queue[loggedMove]{first: n, end: n}, queue[interval]{first: n, end: n}, queue[geom.Quat]{first: n, end: n}}
}
