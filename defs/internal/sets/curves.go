package sets

import (
	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxClips is the most animation clips that a set may read.
const maxClips = 64

// curve reads points, or values that are spread evenly from 0 to 1.
func (c *Compiler) curve(n *doc.Node, what string) (curve anim.Curve) {
	if len(n.Items) == 0 {
		c.problems.WrongType(n, what, "a curve", "write [[at, value], …], or values spread evenly from 0 to 1, such as [1, 0.5, 0]")
	}
	for i, item := range n.Items {
		point := anim.CurvePoint{At: float64(i) / float64(max(len(n.Items)-1, 1))}
		switch {
		case n.Items[0].Kind == doc.Scalar:
			point.Value, _ = c.problems.Number(item, "each value of "+what)
		case len(item.Items) == 2:
			point.At, _ = c.problems.Number(item.Items[0], "at")
			point.Value, _ = c.problems.Number(item.Items[1], "value")
		case item.Kind == doc.Map:
			f := curveKeys.Read(c.problems, item, "a point of "+what)
			point = anim.CurvePoint{At: f.Number("at"), Value: f.Number("value")}
		default:
			c.problems.WrongType(item, "a point of "+what, "two numbers", "write [at, value], with a point in decimals")
			return nil
		}
		if i > 0 && !c.checkAscending(item, curve[i-1].At, point.At) {
			return nil
		}
		curve = append(curve, point)
	}
	return curve
}

func (c *Compiler) checkAscending(n *doc.Node, before, at float64) bool {
	if at <= before {
		c.problems.At(n.Pos, "this is at %g, and the one before it at %g; list them in rising order", at, before)
	}
	return at > before
}

// path reads a list of keys, or a clip.
func (c *Compiler) path(n *doc.Node, what string) (path anim.Path) {
	if n.Kind == doc.Map {
		return c.clip(n, what)
	}
	if len(n.Items) == 0 {
		c.problems.WrongType(n, what, "a path", "write [{at: 0, offset: [0, 0, 0]}, …], or {file: clips.glb, clip: NAME}")
	}
	for i, item := range n.Items {
		f := pathKeys.Read(c.problems, item, "a key of "+what)
		key := anim.PathKey{At: f.Number("at"), Offset: f.Vector("offset"), Yaw: f.Number("yaw")}
		if !f.Has("at") || i > 0 && !c.checkAscending(item, path[i-1].At, key.At) {
			return nil
		}
		path = append(path, key)
	}
	return path
}

// forwardAxes turns a glTF file's axes, in which Y is up, into forward, left and up.
var forwardAxes = map[string]func(geom.Vec3) geom.Vec3{
	"z":  func(p geom.Vec3) geom.Vec3 { return geom.V(p.Z, p.X, p.Y) },
	"-z": func(p geom.Vec3) geom.Vec3 { return geom.V(-p.Z, -p.X, p.Y) },
	"x":  func(p geom.Vec3) geom.Vec3 { return geom.V(p.X, -p.Z, p.Y) },
	"-x": func(p geom.Vec3) geom.Vec3 { return geom.V(-p.X, p.Z, p.Y) },
}

func (c *Compiler) clip(n *doc.Node, what string) (path anim.Path) {
	f := clipKeys.Read(c.problems, n, what)
	if f.Text("file") == "" {
		return nil
	}
	turn, unit := forwardAxes[f.Text("forward")], f.Number("unit")
	if c.clips++; c.clips > maxClips {
		c.problems.At(n.Pos, "the set reads more than %d clips; use fewer", maxClips)
		return nil
	}
	file, ok := c.store.Find(source.At(f.Node("file")), source.NoBuiltins, c.problems)
	if !ok {
		return nil
	}
	folder, name := c.store.Folder(file, mesh.MaxFileBytes)
	clip, err := mesh.ReadClip(folder, name, f.Text("clip"), f.Text("node"))
	if err != nil {
		c.problems.At(n.Pos, "%v", err)
	}
	convertClip(&clip, file, turn, unit)
	c.set.Clips = append(c.set.Clips, clip)
	return clip.Path
}

// convertClip takes a clip that was read from a file to our axes and units.
func convertClip(clip *mesh.Clip, file string, turn func(geom.Vec3) geom.Vec3, unit float64) {
	clip.File = file
	for i, key := range clip.Path {
		clip.Path[i].Offset = turn(key.Offset).Scale(unit)
	}
}

// ClipsOf lists the clips of a mesh file, as a path with the default axes reads them. With
// alone, the file holds no triangles besides.
func ClipsOf(store *source.Store, ref source.Reference) (clips []mesh.Clip, alone bool) {
	file, ok := store.Find(ref, source.NoBuiltins, &doc.Problems{})
	if !ok {
		return nil, false
	}
	folder, name := store.Folder(file, mesh.MaxFileBytes)
	clips, _ = mesh.ListClips(folder, name) // what is wrong with the file is found when it loads as a level
	if len(clips) == 0 {
		return nil, false
	}
	const metre = 100
	for i := range clips {
		convertClip(&clips[i], file, forwardAxes["z"], metre)
	}
	scene, err := mesh.Open(folder, name)
	if err != nil || len(scene.Nodes) > 0 {
		return clips, false
	}
	parts, err := scene.Parts()
	return clips, err == nil && len(parts) == 0
}
