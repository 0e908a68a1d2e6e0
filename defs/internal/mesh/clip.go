package mesh

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxPoses limits a clip's keys times the nodes that are posed for each.
const maxPoses = 500_000

// A Clip is the motion of one node in one animation.
type Clip struct {
	Name, Node string
	// Keys start at time 0 and rise strictly in time. Interpolate them
	// linearly: stepped and cubic tracks come with the extra keys that this needs.
	Keys []Key
}

// A Key says how far a node has moved and turned since the clip began, in the
// units and axes of the file's scene. The node's rest pose plays no part; its
// ancestors' transforms and motion do.
type Key struct {
	Time     float64 // seconds
	Position geom.Vec3
	Rotation geom.Quat
	// Yaw is the part of Rotation about the file's +Y, its up axis, in degrees
	// counter-clockwise seen from above. It runs on past a full turn.
	Yaw float64
}

// ReadClip returns a node's motion in a clip of a glTF or GLB file. The clip's
// name may be empty if the file has only one. An empty node name picks the
// outermost node that travels or, in a clip that stays in place, the outermost
// that is animated. Nameless clips and nodes go by their numbers.
func ReadClip(fsys fs.FS, name, clip, node string) (Clip, error) {
	result, err := readClip(fsys, name, clip, node)
	return result, inFile(name, err)
}

func readClip(fsys fs.FS, name, clip, node string) (Clip, error) {
	if ext := extension(name); ext != ".gltf" && ext != ".glb" {
		return Clip{}, errors.New("animation clips are read from .glb and .gltf files; export it as one")
	}
	d, err := openDocument(fsys, name)
	if err != nil {
		return Clip{}, err
	}
	r := rig{document: d}
	if r.tree, err = d.tree(); err != nil {
		return Clip{}, err
	}
	if err := r.openClip(clip); err != nil {
		return Clip{}, err
	}
	index, err := r.findNode(node)
	if err != nil {
		return Clip{}, err
	}
	keys, err := r.keys(r.tree.lineage(index))
	if err != nil {
		return Clip{}, fmt.Errorf("clip %.80q: %w", r.clip, d.inNode(index, err))
	}
	return Clip{Name: r.clip, Node: r.label(index), Keys: keys}, nil
}

// A rig is a document's nodes with the tracks of one clip.
type rig struct {
	*document
	tree     tree
	clip     string
	tracks   map[int][3]*track // by node, then part of a pose
	animated []int             // nodes, outermost first
}

func nameOrNumber(name string, i int) string {
	if name == "" {
		return strconv.Itoa(i)
	}
	return name
}

func (r *rig) label(node int) string { return nameOrNumber(r.Nodes[node].Name, node) }

func (r *rig) openClip(name string) error {
	var names []string
	for i, a := range r.Animations {
		names = append(names, nameOrNumber(a.Name, i))
	}
	index := slices.Index(names, name)
	switch {
	case len(names) == 0:
		return errors.New("the file has no animation clips; export it with animation")
	case name == "" && len(names) == 1:
		index = 0
	case name == "":
		return fmt.Errorf("name one of the file's clips: %s", listNames(names))
	case index < 0:
		return fmt.Errorf("there is no clip %.80q; the file has %s", name, listNames(names))
	}
	r.clip = names[index]
	if err := r.openTracks(r.Animations[index]); err != nil {
		return fmt.Errorf("clip %.80q: %w", r.clip, err)
	}
	return nil
}

func (r *rig) openTracks(a *animation) error {
	r.tracks = map[int][3]*track{}
	for _, channel := range a.Channels {
		part := slices.Index([]string{"translation", "rotation", "scale"}, channel.Target.Path)
		if part < 0 || channel.Target.Node == nil {
			continue
		}
		node := *channel.Target.Node
		if _, err := r.Nodes.get("node", node); err != nil {
			return err
		}
		s, err := a.Samplers.get("sampler", channel.Sampler)
		if err != nil {
			return err
		}
		tracks, known := r.tracks[node]
		if !known {
			r.animated = append(r.animated, node)
		}
		if tracks[part], err = r.openTrack(s, part); err != nil {
			return r.inNode(node, err)
		}
		r.tracks[node] = tracks
	}
	if len(r.animated) == 0 {
		return errors.New("it moves no node")
	}
	slices.SortStableFunc(r.animated, func(a, b int) int { return r.tree.depth[a] - r.tree.depth[b] })
	return nil
}

func (r *rig) findNode(name string) (int, error) {
	if name == "" {
		return r.travellingRoot(), nil
	}
	var names []string
	for _, node := range r.animated {
		if r.label(node) == name {
			return node, nil
		}
		names = append(names, r.label(node))
	}
	for node := range r.Nodes {
		if r.label(node) == name {
			return node, nil
		}
	}
	return 0, fmt.Errorf("there is no node %.80q; clip %.80q moves %s", name, r.clip, listNames(names))
}

// travellingRoot tells travel from a pelvis that sways or crouches: a
// traveller ends further from its start than it began from its parent.
func (r *rig) travellingRoot() int {
	const minTravel = 1e-4 // file units; exporters leave noise on still tracks
	for _, node := range r.animated {
		if t := r.tracks[node][translation]; t != nil {
			first, last := toVec3(t.value(0)), toVec3(t.value(t.times.count-1))
			if last.Sub(first).Len() > max(first.Len(), minTravel) {
				return node
			}
		}
	}
	return r.animated[0]
}

// keyTimes merges the times of every track that moves the last node of a lineage.
func (r *rig) keyTimes(lineage []int) (times []float64, err error) {
	times, limit := []float64{0}, maxPoses/len(lineage)
	for _, node := range lineage {
		for _, t := range r.tracks[node] {
			if t == nil {
				continue
			}
			if times, err = t.appendTimes(times, 2*limit); err != nil {
				return nil, err
			}
			count := len(times)
			slices.Sort(times)
			if times = slices.Compact(times); count > 2*limit || len(times) > limit {
				return nil, fmt.Errorf("more than %d keys, the limit; export a shorter clip", limit)
			}
		}
	}
	return times[slices.Index(times, 0):], nil
}

func (r *rig) keys(lineage []int) ([]Key, error) {
	times, err := r.keyTimes(lineage)
	if err != nil {
		return nil, err
	}
	start := r.transformAt(lineage, 0)
	unturn := start.rotation().Inverse()
	keys := make([]Key, len(times))
	yaw := 0.0
	for i, now := range times {
		at := r.transformAt(lineage, now)
		moved, turned := at.origin.Sub(start.origin), at.rotation().Mul(unturn)
		if !pointInRange(moved) || !inRange(turned.W) {
			return nil, fmt.Errorf("its pose at %g s is not within ±%g, the limit", now, float64(MaxCoordinate))
		}
		yaw += math.Remainder(twistAboutY(turned)-yaw, 360)
		keys[i] = Key{Time: now, Position: moved, Rotation: turned, Yaw: yaw}
	}
	return keys, nil
}

// twistAboutY is in degrees. A somersault has none, even upside down, where
// both terms vanish and leave only noise.
func twistAboutY(q geom.Quat) float64 {
	const upsideDown = 1e-4
	if math.Abs(q.Y)+math.Abs(q.W) < upsideDown {
		return 0
	}
	return float64(2 * geom.Atan2(q.Y, q.W))
}

func (r *rig) transformAt(lineage []int, now float64) affine {
	result := identity()
	for _, node := range lineage {
		tracks, animated := r.tracks[node]
		if !animated {
			result = result.times(r.Nodes[node].local())
			continue
		}
		p := r.Nodes[node].pose()
		for part, t := range tracks {
			if t != nil {
				p[part] = t.sample(now)
			}
		}
		result = result.times(p.affine())
	}
	return result
}

func listNames(names []string) string {
	const most = 40
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
