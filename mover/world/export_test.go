package world

import "github.com/footwork-go/footwork/mover/geom"

// WithoutSIMD makes a new view work as it does on a CPU without AVX2.
func (v *View) WithoutSIMD() *View {
	v.cache.noSIMD = true
	return v
}

// NumberMovesFrom starts the log of a new world at a number, as a long match would have left it.
func (w *World) NumberMovesFrom(n uint32) {
	w.log = &moveLog{queue[loggedMove]{first: n, end: n}, queue[interval]{first: n, end: n}, queue[geom.Quat]{first: n, end: n}}
}
