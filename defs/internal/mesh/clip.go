package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxPoses limits a clip's keys times the nodes that are posed for each.
const maxPoses = 500_000

// The most that [ListClips] reads of one file.
const (
	maxListedClips = 1000
	maxListedKeys  = 2_000_000
)

// A Clip is the root motion of one animation.
type Clip struct {
	File, Name string
	Node       string // that it follows
	// Path says how far the node has moved and turned since the clip began, in the units and
	// axes of the file's scene. The node's rest pose plays no part; its ancestors' transforms
	// and motion do. A yaw is the turn about the file's +Y, its up axis, in degrees
	// counter-clockwise seen from above, and runs on past a full turn.
	//
	// The keys run from 0 seconds to the clip's end, and rise strictly in time. Interpolate
	// them linearly: stepped and cubic tracks come with the extra keys that this needs.
	Path anim.Path
	Err  error // from ListClips, why there is no path
}

// ReadClip returns a node's motion in a clip of a glTF or GLB file. The clip's
// name may be empty if the file has only one. With an empty node name it is the
// character's motion: that of the root bone or, if that is still, of the hips
// without their sway. Nameless clips and nodes go by their numbers.
func ReadClip(fsys Files, name, clip, node string) (Clip, error) {
	r, err := openRig(fsys, name)
	var index int
	if err == nil {
		index, err = r.findClip(clip)
	}
	if err != nil {
		return Clip{}, inFile(name, err)
	}
	result, err := r.read(index, node)
	return result, inFile(name, err)
}

// ListClips returns the character's motion in each clip of a glTF or GLB file.
func ListClips(fsys Files, name string) (clips []Clip, err error) {
	r, err := openRig(fsys, name)
	if err != nil {
		return nil, inFile(name, err)
	}
	keys := 0
	for i := range r.Animations {
		if i == maxListedClips || keys > maxListedKeys {
			return append(clips, Clip{Err: fmt.Errorf("%d more clips: too many to list; a set may still name them", len(r.Animations)-i)}), nil
		}
		clip, err := r.read(i, "")
		clip.Name, clip.Err = r.clip, err
		clips, keys = append(clips, clip), keys+len(clip.Path)
	}
	return clips, nil
}

func openRig(fsys Files, name string) (r *rig, err error) {
	if ext := extension(name); ext != ".gltf" && ext != ".glb" {
		return nil, errors.New("animation clips are read from .glb and .gltf files; export it as one")
	}
	r = &rig{}
	if r.document, err = openDocument(fsys, name); err == nil {
		r.calledHips, err = r.nodesNamedHips(), r.linkNodes()
	}
	return r, err
}

func (r *rig) read(index int, name string) (Clip, error) {
	r.clip = nameOrNumber(r.Animations[index].Name, index)
	if err := r.openTracks(r.Animations[index]); err != nil {
		return Clip{}, fmt.Errorf("clip %.80q: %w", r.clip, err)
	}
	var keys anim.Path
	var node int
	var err error
	if name == "" {
		node, keys, err = r.characterMotion()
	} else if node, err = r.findNode(name); err != nil {
		return Clip{}, err
	} else {
		keys, err = r.keys(node, node)
	}
	if err != nil {
		return Clip{}, fmt.Errorf("clip %.80q: %w", r.clip, r.inNode(node, err))
	}
	return Clip{Name: r.clip, Node: r.label(node), Path: keys}, nil
}

// A rig is a document's nodes with the tracks of one clip.
type rig struct {
	*document
	calledHips []int
	clip       string
	tracks     map[int][3]*track // by node, then part of a pose
	animated   []int             // nodes, outermost first
	end        float64           // of the longest track
}

func nameOrNumber(name string, i int) string { return cmp.Or(name, strconv.Itoa(i)) }

func (r *rig) label(node int) string { return nameOrNumber(r.Nodes[node].Name, node) }

func (r *rig) findClip(name string) (int, error) {
	var names []string
	for i, a := range r.Animations {
		names = append(names, nameOrNumber(a.Name, i))
	}
	index := slices.Index(names, name)
	switch {
	case len(names) == 0:
		return 0, errors.New("the file has no animation clips; export it with animation")
	case name == "" && len(names) == 1:
		return 0, nil
	case name == "":
		return 0, fmt.Errorf("name one of the file's clips: %s", listNames(names))
	case index < 0:
		return 0, fmt.Errorf("there is no clip %.80q; the file has %s", name, listNames(names))
	}
	return index, nil
}

func (r *rig) openTracks(a *animation) error {
	r.tracks, r.animated, r.end = map[int][3]*track{}, nil, 0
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
		if end := tracks[part].time(tracks[part].times.count - 1); end <= maxClipSeconds {
			r.end = max(r.end, end)
		}
		r.tracks[node] = tracks
	}
	if len(r.animated) == 0 {
		return errors.New("it moves no node")
	}
	slices.SortStableFunc(r.animated, func(a, b int) int { return r.depth[a] - r.depth[b] })
	return nil
}

func (r *rig) findNode(name string) (int, error) {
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

// keyTimes merges the times of every track that moves the last node of an ancestry.
func (r *rig) keyTimes(ancestry []int) (times []float64, err error) {
	times, limit := slices.Compact([]float64{0, r.end}), maxPoses/len(ancestry)
	for _, node := range ancestry {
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

// keys returns a node's motion at the key times of timed, which is the node or is below it.
func (r *rig) keys(node, timed int) (anim.Path, error) {
	times, err := r.keyTimes(r.ancestry(timed))
	if err != nil {
		return nil, err
	}
	ancestry := r.ancestry(node)
	start := r.transformAt(ancestry, 0)
	unturn := start.rotation().Inverse()
	keys, upright := make(anim.Path, len(times)), 0
	for i, now := range times {
		at := r.transformAt(ancestry, now)
		moved, turned := at.origin.Sub(start.origin), at.rotation().Mul(unturn)
		if !pointInRange(moved) || !inRange(turned.W) {
			return nil, fmt.Errorf("its pose at %g s is not within ±%g, the limit", now, float64(maxCoordinate))
		}
		from := keys[upright]
		keys[i] = anim.PathKey{At: now, Offset: moved, Yaw: from.Yaw}
		if yaw, ok := twistAboutY(turned); ok {
			keys[i].Yaw += math.Remainder(yaw-from.Yaw, 360)
			for k := upright + 1; k < i; k++ { // a turn made upside down is spread over that time
				keys[k].Yaw = geom.Lerp(from.Yaw, keys[i].Yaw, (keys[k].At-from.At)/(now-from.At))
			}
			upright = i
		}
	}
	return keys, nil
}

// twistAboutY is in degrees. It is not ok for a node that has tipped by more than 110
// degrees: towards upside down, the least lean reads as half a turn.
func twistAboutY(q geom.Quat) (yaw float64, ok bool) {
	const leastUpright = 0.33 // the squared cosine of half that tip
	return float64(2 * geom.Atan2(q.Y, q.W)), geom.Mul(q.Y, q.Y)+geom.Mul(q.W, q.W) >= leastUpright
}

func (r *rig) transformAt(ancestry []int, now float64) affine {
	result := identity()
	for _, node := range ancestry {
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
	quoted := spelling.Names(names[:min(len(names), most)], func(name string) string { return fmt.Sprintf("%.80q", name) })
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
