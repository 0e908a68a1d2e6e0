package defs

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const movePiece = "move_piece"

// movedPiece is what the move_piece cues do to the pieces of one name.
type movedPiece struct {
	name   string
	bodies []world.BodyID
	home   placement
	moves  []pieceMove // in order; each takes over from the one before
}

type pieceMove struct {
	first, ticks int64
	from, to     placement
}

// placement turns a piece about a point of the level, and then shifts it.
type placement struct {
	turn          geom.Vec3 // the axis, as long as the angle in degrees
	about, offset geom.Vec3
}

func (p placement) pose() geom.Pose {
	if p.turn.IsZero() {
		return geom.Pose{Position: p.offset, Rotation: geom.Identity()}
	}
	rotation := geom.AxisAngle(p.turn, p.turn.Len())
	return geom.Pose{Position: p.about.Sub(rotation.Rotate(p.about)).Add(p.offset), Rotation: rotation}
}

// at returns where the move has the piece on a row.
func (m *pieceMove) at(row int64) placement {
	if row >= m.first+m.ticks {
		return m.to
	}
	share := float64(row-m.first) / float64(m.ticks)
	return placement{m.from.turn.Lerp(m.to.turn, share), m.from.about.Lerp(m.to.about, share), m.from.offset.Lerp(m.to.offset, share)}
}

// Poses goes through the pieces that move_piece cues move in a tick, with where each is
// at its end, for [mover.Sim.Edit].
func (s *Scenario) Poses(tick int64) iter.Seq2[world.BodyID, geom.Pose] {
	return func(yield func(world.BodyID, geom.Pose) bool) {
		for _, p := range s.moved {
			i := sort.Search(len(p.moves), func(i int) bool { return p.moves[i].first > tick }) - 1
			if i < 0 || tick >= p.moves[i].first+p.moves[i].ticks {
				continue
			}
			for _, body := range p.bodies {
				if !yield(body, p.moves[i].at(tick+1).pose()) {
					return
				}
			}
		}
	}
}

// pieceCue is a cue that acts on the level, as it was written.
type pieceCue struct {
	tick int64
	pos  doc.Pos
}

// takePieceCues notes the items of a do that act on the level, and returns the rest. For
// characters that share their inputs, each acts once.
func (r *scenarioReader) takePieceCues(tick int64, do *doc.Node) *doc.Node {
	rest := &doc.Node{Kind: doc.List}
	for _, item := range do.AsList() {
		if !slices.ContainsFunc(levelCueKeys, func(key spec.Key) bool { return item.Get(key.Name) != nil }) {
			rest.Items = append(rest.Items, item)
		} else if cue := (pieceCue{tick, item.Pos}); r.pieceItems[cue] == nil {
			r.pieceItems[cue], r.pieceCues = item, append(r.pieceCues, cue)
		}
	}
	return rest
}

// gatherPieceCues takes the cues of all characters, and puts them in the order of their ticks.
func (r *scenarioReader) gatherPieceCues(characters []spec.Form) {
	for _, f := range characters {
		doing := slices.DeleteFunc(slices.Clone(f.Node("inputs").AsList()), func(n *doc.Node) bool { return n.Get("do") == nil })
		for _, e := range r.entries(doing) {
			r.takePieceCues(e.tick, e.Node("do"))
		}
	}
	slices.SortStableFunc(r.pieceCues, func(a, b pieceCue) int { return cmp.Compare(a.tick, b.tick) })
}

// movePieces turns the move_piece cues into moves. It needs the level.
func (r *scenarioReader) movePieces() {
	for _, cue := range r.pieceCues {
		if r.problems.Full() || r.pieceItems[cue].Get(movePiece) == nil {
			continue
		}
		item := levelCueKeys[:1].Read(r.problems, r.pieceItems[cue], "a cue")
		f := movePieceKeys.Read(r.problems, item.Node(movePiece), movePiece)
		if !f.Has("turn") {
			f.Forbid("without turn", "axis", "about")
		}
		if piece := r.movedPiece(f.Node("name")); piece != nil {
			r.addMove(piece, cue, f)
		}
	}
}

func (r *scenarioReader) addMove(piece *movedPiece, cue pieceCue, f spec.Form) {
	m := pieceMove{first: cue.tick, ticks: max(r.tickOf(f, "duration"), 1), from: piece.home, to: piece.home}
	if n := len(piece.moves); n > 0 {
		m.from, m.to = piece.moves[n-1].at(cue.tick), piece.moves[n-1].to
	}
	if f.Has("about") {
		if m.to.about = f.Vector("about"); m.from.turn.IsZero() {
			m.from.about = m.to.about
		}
	}
	offset, turn := f.Vector("offset"), f.Vector("axis").Unit().Scale(f.Number("turn"))
	if m.to.offset, m.to.turn = m.to.offset.Add(offset), m.to.turn.Add(turn); offset.IsZero() && turn.IsZero() {
		m.to.offset, m.to.turn = geom.Vec3{}, geom.Vec3{}
	}
	switch {
	case f.Vector("axis").IsZero():
		r.problems.At(f.Node("axis").Pos, "axis must have a direction, such as [0, 0, 1]")
	case max(m.from.offset.Len(), m.to.offset.Len())+2*max(m.from.about.Len(), m.to.about.Len()) > world.MaxCoordinate:
		r.problems.At(cue.pos, "this could take the piece over %g km from the origin; move it less", world.MaxCoordinate/1e5)
	}
	piece.moves = append(piece.moves, m)
}

// movedPiece finds the pieces that a cue names, or reports why it cannot move them.
func (r *scenarioReader) movedPiece(n *doc.Node) *movedPiece {
	if n == nil {
		return nil
	}
	name, ok := r.problems.Text(n, "name")
	if i := slices.IndexFunc(r.moved, func(p *movedPiece) bool { return p.name == spelling.Fold(name) }); i >= 0 {
		return r.moved[i]
	} else if !ok {
		return nil
	}
	var names []string
	piece, w := &movedPiece{name: spelling.Fold(name)}, r.Level.world
	for id, p := range w.Pieces(0) {
		switch {
		case p.Name == "":
		case spelling.Fold(p.Name) != piece.name:
			names = append(names, p.Name)
		case p.IsBody():
			r.problems.At(n.Pos, "%s is a body, which physics moves; use push_body", spelling.Quote(p.Name))
			return nil
		case !p.Motion.Posed:
			r.problems.At(n.Pos, "the piece %s cannot be moved by a cue; give it motion: {posed: true}", spelling.Quote(p.Name))
			return nil
		default:
			piece.bodies = append(piece.bodies, id)
		}
	}
	if len(piece.bodies) == 0 {
		r.problems.Unknown(n.Pos, "piece", name, slices.Compact(names))
		return nil
	}
	piece.home.about, _ = w.CenterAt(piece.bodies[0], 0)
	r.moved = append(r.moved, piece)
	return piece
}
