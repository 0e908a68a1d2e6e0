package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	topViewWidth = 1040 // in its own pixels
	// maxFaces keeps the page of a large level small. The largest faces are drawn.
	maxFaces = 6000
	// shades is how many heights of ground are told apart.
	shades = 8
)

// topView is a level and the paths through it, seen from above, ready to draw.
type topView struct {
	Width, Height float64
	Shapes        []shape // from the lowest up
	Paths         []trail
	Bodies        []drawnBody
	Links         []drawnLink
	HasNavmesh    bool
	Places        []placeMarker
	DotSize       float64 // of the ground that was stood on
	Divergence    *marker
	ScaleLength   float64
	Legend        string

	view   geom.Box // the part of the level that is shown
	ground float64  // the height of the ground that has the lightest shade
	scale  float64  // pixels to the cm
}

type shape struct{ Class, Path string }

type trail struct {
	line
	Start, End marker
	Seconds    []marker
	Bodies     string // the outlines of its shape at those
}

type marker struct {
	X, Y  float64
	Label string
}

func (p *topView) project(v geom.Vec3) marker {
	return marker{X: roundToTenth((v.X - p.view.Min.X) * p.scale), Y: roundToTenth((p.view.Max.Y - v.Y) * p.scale)}
}

func newTopView(w *world.World, tracks []*scenario.Track, bodies []*scenario.BodyTrack) *topView {
	p := &topView{Width: topViewWidth}
	p.frame(tracks, bodies)
	p.drawSolids(w)
	p.drawMarkers(w)
	p.drawBodies(bodies)
	every := roundUp(max(tracks[0].Samples[len(tracks[0].Samples)-1].Time/25, 0.5))
	for i, track := range tracks {
		p.Paths = append(p.Paths, p.trail(i, track, every))
	}
	p.drawScale()
	p.Legend += ", and a dot every " + textfmt.Number(every, 2) + " s"
	return p
}

func (p *topView) drawScale() {
	length := roundUp(p.view.Size().X / 16)
	p.ScaleLength, p.Legend = roundToTenth(length*p.scale), textfmt.Number(length/100, 2)+" m"
}

// frame fits the view around the paths.
func (p *topView) frame(tracks []*scenario.Track, bodies []*scenario.BodyTrack) {
	var feet []geom.Vec3
	for _, track := range tracks {
		for _, s := range track.Samples {
			feet = append(feet, s.Feet)
		}
	}
	box := geom.BoundsOf(feet...)
	near := box.Grow(frameTravel)
	for _, body := range bodies {
		if travel(body) <= leastTravel {
			continue
		}
		for _, pose := range body.Poses {
			if near.Contains(pose.Position) {
				box = box.Union(geom.BoundsOf(pose.Position))
			}
		}
	}
	p.fit(box, feet, 620)
}

// fit fits the view around a box, at one scale in both directions and in so many pixels of height at most.
// Its shades are for ground like that under the feet, which it sorts.
func (p *topView) fit(box geom.Box, feet []geom.Vec3, tallest float64) {
	const margin, headroom = 300, 250 // cm
	slices.SortFunc(feet, func(a, b geom.Vec3) int { return cmp.Compare(a.Z, b.Z) })
	p.ground = feet[len(feet)/4].Z // not the lowest, which may be a pit
	size := box.Grow(margin + box.Size().Len()/40).Size()
	p.Height = math.Round(geom.Clamp(p.Width*size.Y/size.X, 260, tallest))
	p.scale = min(p.Width/size.X, p.Height/size.Y)
	half := geom.V(p.Width/p.scale/2, p.Height/p.scale/2, box.Size().Z/2+headroom)
	p.view = geom.Box{Min: box.Center().Sub(half), Max: box.Center().Add(half)}
}

func (p *topView) trail(series int, track *scenario.Track, every float64) trail {
	t := trail{Start: p.project(track.Samples[0].Feet), End: p.project(track.Samples[len(track.Samples)-1].Feet)}
	var path, bodies svgPath
	p.drawBody(&bodies, track.Samples[0].Shape)
	p.drawBody(&bodies, track.Samples[len(track.Samples)-1].Shape)
	for _, s := range track.Samples {
		if s.Teleported {
			path.breakPath()
		}
		at := p.project(s.Feet)
		path.lineTo(at.X, at.Y)
		if s.Time >= every*float64(len(t.Seconds)+1) {
			at.Label = textfmt.Number(s.Time, 1) + " s"
			t.Seconds = append(t.Seconds, at)
			p.drawBody(&bodies, s.Shape)
		}
	}
	t.line, t.Bodies = line{series, track.Name, path.String()}, bodies.String()
	return t
}

// drawBody outlines a shape as it is turned, by the lines that touch it from all round.
func (p *topView) drawBody(path *svgPath, body *world.Shape) {
	const sides = 24
	if body == nil || body.Kind == world.NoShape {
		return
	}
	heading, points := geom.Atan2(body.Forward.Y, body.Forward.X), make([]geom.Vec3, sides)
	outward := func(side int) geom.Vec3 {
		y, x := geom.SinCos(heading + float64(side)*360/sides)
		return geom.V(x, y, 0)
	}
	for i := range points {
		a, b := outward(i), outward(i+1)
		along := b.Flatten(a)
		points[i] = body.Center.AddScaled(a, body.Extent(a)).AddScaled(along, (body.Extent(b)-body.Extent(a)*a.Dot(b))/along.LenSq())
	}
	p.outline(path, points...)
}

// faces returns the triangles that can be seen in the view, from the lowest up. What is
// far above the paths, such as a roof, is left out.
func (p *topView) faces(w *world.World) (faces []geom.Triangle) {
	view := p.view
	view.Min.Z = math.Inf(-1)
	for id, piece := range w.Pieces(0) {
		pose, _ := w.PoseAt(id, 0)
		for i := 0; piece.Mesh != nil && !piece.IsBody() && i < piece.Mesh.Len(); i++ {
			if t := pose.ApplyTriangle(piece.Mesh.Triangle(i)); t.Bounds().Overlaps(view) {
				faces = append(faces, t)
			}
		}
	}
	if len(faces) > maxFaces {
		slices.SortStableFunc(faces, func(a, b geom.Triangle) int { return cmp.Compare(b.Area(), a.Area()) })
		faces = faces[:maxFaces]
	}
	slices.SortStableFunc(faces, func(a, b geom.Triangle) int { return cmp.Compare(a.Bounds().Max.Z, b.Bounds().Max.Z) })
	return faces
}

// drawSolids shades the ground by height, and outlines the walls on top of it.
func (p *topView) drawSolids(w *world.World) {
	const upright = 0.05 // the upward part of a wall's normal, at most
	var view world.View
	view.Reset(w, 0)
	var grounds [shades]svgPath
	var walls svgPath
	for _, t := range p.faces(w) {
		normal, top := t.Normal(), t.Bounds().Max.Z
		if normal.Z < 0 {
			t[1], t[2] = t[2], t[1] // faces that wind alike join up with no seam
		}
		if math.Abs(normal.Z) >= upright {
			p.outline(&grounds[int(math.Ceil(geom.Remap(top, p.ground, p.view.Max.Z, 0, shades-1)))], t[:]...)
		} else {
			p.drawWall(&walls, &view, t)
		}
	}
	for i := range grounds {
		p.add("ground g"+textfmt.Number(float64(i), 0), &grounds[i])
	}
	p.add("wall", &walls)
}

// drawWall draws the parts of a wall that can be seen from above. Where two slabs of a
// floor meet, there is a wall with level ground over it.
func (p *topView) drawWall(path *svgPath, view *world.View, wall geom.Triangle) {
	const partLength, maxParts = 4, 200 // in pixels
	up, normal, top := geom.V(0, 0, 1), wall.Normal(), wall.Bounds().Max.Z
	along := up.Cross(normal)
	slices.SortFunc(wall[:], func(a, b geom.Vec3) int { return cmp.Compare(a.Dot(along), b.Dot(along)) })
	from, to := wall[0].Flatten(up), wall[2].Flatten(up)
	parts := min(math.Ceil(from.Distance(to)*p.scale/partLength), maxParts)
	height := max(top, p.ground) + 1
	hidden := func(part float64) bool {
		above, down := from.Lerp(to, (part+0.5)/parts).AddScaled(up, height), up.Scale(top-1-height)
		var hit world.Hit
		return view.Ray(above.Add(normal), down, &hit) && view.Ray(above.Sub(normal), down, &hit)
	}
	for part := 0.0; part < parts; part++ {
		first := part
		for part < parts && !hidden(part) {
			part++
		}
		if part > first {
			p.outline(path, from.Lerp(to, first/parts), from.Lerp(to, part/parts))
		}
	}
}

// drawMarkers draws what is not solid.
func (p *topView) drawMarkers(w *world.World) {
	var water, volumes, lines svgPath
	for id, piece := range w.Pieces(0) {
		pose, _ := w.PoseAt(id, 0)
		if piece.Tag == nav.LinkTag && piece.Line != nil {
			for i, to := range piece.Line[1:] {
				p.drawArrow(&lines, pose.Apply(piece.Line[i]), pose.Apply(to))
			}
			continue
		}
		lines.breakPath()
		for _, point := range piece.Line {
			at := p.project(pose.Apply(point))
			lines.lineTo(at.X, at.Y)
		}
		if r := piece.Region; r != nil && r.Water {
			p.outline(&water, corners(r, pose)...)
		} else if r != nil {
			p.outline(&volumes, corners(r, pose)...)
		}
	}
	p.add("water", &water)
	p.add("volume", &volumes)
	p.add("cable", &lines)
}

// corners returns the outline of a volume from above, however it is tilted.
func corners(r *world.Region, pose geom.Pose) (points []geom.Vec3) {
	turn, half := pose.Rotation.Mul(geom.AxisAngle(geom.V(0, 0, 1), r.Yaw)), r.Box.Size().Scale(0.5)
	at := pose.Apply(r.Box.Center())
	var edges []geom.Vec3
	for _, axis := range []geom.Vec3{{X: half.X}, {Y: half.Y}, {Z: half.Z}} {
		if axis = turn.Rotate(axis); axis.Y < 0 {
			axis = axis.Neg()
		}
		at, edges = at.Sub(axis), append(edges, axis.Scale(2))
	}
	slices.SortFunc(edges, func(a, b geom.Vec3) int {
		return cmp.Compare(math.Atan2(math.Abs(a.Y), a.X), math.Atan2(math.Abs(b.Y), b.X))
	})
	for _, sign := range []float64{1, -1} {
		for _, edge := range edges {
			points, at = append(points, at), at.AddScaled(edge, sign)
		}
	}
	return points
}

func (p *topView) outline(path *svgPath, points ...geom.Vec3) {
	path.breakPath()
	for _, point := range points {
		at := p.project(point)
		path.lineTo(at.X, at.Y)
	}
	path.WriteByte('Z')
}

func (p *topView) add(class string, path *svgPath) {
	if path.Len() > 0 {
		p.Shapes = append(p.Shapes, shape{class, path.String()})
	}
}
