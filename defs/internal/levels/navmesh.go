package levels

import (
	"runtime"
	"slices"
	"sync"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// pendingNavmesh is a navmesh that has been checked, but not yet built.
type pendingNavmesh struct {
	pos    doc.Pos
	walker nav.Walker
	source []pendingPiece // of its file; none if it is made from the level
}

func (r *reader) navmesh(d pendingPiece, f spec.Form) {
	if r.nav != nil {
		r.problems.At(d.pos, "the level already has a navmesh, on line %d; keep one", r.nav.pos.Line)
		return
	}
	r.nav = &pendingNavmesh{pos: d.pos, walker: nav.Walker{
		Radius: f.Number("capsule_radius"), Height: 2 * f.Number("capsule_half_height"),
		StepHeight: f.Number("max_step_height"), FloorAngle: f.Number("walkable_floor_angle"),
	}}
	f.Forbid("beside navmesh", "tag", "tags", "volumes", "motion", "collision", "places", "platforms", "clip")
	n := f.Node("navmesh")
	if spelling.Fold(n.Text) == "auto" {
		f.Forbid("beside navmesh: auto", "up", "unit", "only", "except", "yaw", "offset")
		return
	}
	f.Forbid("beside a navmesh from a file", "capsule_radius", "capsule_half_height", "walkable_floor_angle")
	if name, ok := r.meshFile(n); ok {
		solids := len(r.pending)
		r.mesh(d, name, f)
		r.nav.source, r.pending = slices.Clone(r.pending[solids:]), r.pending[:solids]
	}
}

// Progress is told how many tiles of a navmesh have been made. It may be nil.
type Progress func(done, total int)

// attachNavmesh gives the world the navmesh that the level names, or else that of its mesh files.
func (r *reader) attachNavmesh(progress Progress) {
	n, report := r.nav, r.problems.At
	if n == nil && r.ownNavmesh != nil {
		n = &pendingNavmesh{pos: r.ownNavmesh[0].pos, walker: walker, source: r.ownNavmesh}
		report = r.problems.Warn // the level did not ask for it
	}
	if n == nil {
		return
	}
	built, err := n.build(r.level.World, progress)
	if err == nil {
		err = built.Attach(r.level.World)
	}
	if err != nil {
		report(n.pos, "%v", err)
	}
}

func (n *pendingNavmesh) build(w *world.World, progress Progress) (*nav.Mesh, error) {
	if len(n.source) == 0 {
		return nav.BuildWith(nav.Solids(w), n.walker, mover.Options{Workers: runtime.GOMAXPROCS(0), Parallel: runAll}, progress)
	}
	var triangles []geom.Triangle
	for _, d := range n.source {
		placed, _ := d.worldTriangles()
		triangles = append(triangles, placed...)
	}
	return nav.FromTriangles(triangles, n.walker.StepHeight)
}

func runAll(n int, job func(worker int)) {
	var jobs sync.WaitGroup
	for i := range n {
		jobs.Go(func() { job(i) })
	}
	jobs.Wait()
}
