package mesh

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A Platform is the motion of an animated node, which carries all below it.
type Platform struct {
	Name, Clip string
	// Origin is where the node is as the clip starts.
	Origin geom.Vec3
	// Keys run from 0 seconds to the clip's end, and are close enough to interpolate linearly.
	Keys []Key
	// Scales tells that the clip also changes the node's size, which the keys leave out.
	Scales bool

	toStart affine // from where the node rests
}

// A Key is how far a node has moved, and turned about its origin, since a clip began.
type Key struct {
	At float64
	geom.Pose
}

// AtStart returns a part where the start of the clip puts it.
func (p *Platform) AtStart(part Part) Part {
	part.Triangles, part.frame = p.toStart.triangles(part.Triangles), p.toStart.times(part.frame)
	return part
}

// An Animator finds the platforms of a scene.
type Animator struct {
	*document
	clipOf    map[int]int // for each node that moves, the first clip that moves it
	rigs      map[int]*rig
	platforms map[int]*Platform
	poses     int // of nodes, found so far
}

// maxPlatformPoses limits the keys of a file's platforms, times the nodes that are posed for each.
const maxPlatformPoses = 4 * maxPoses

// Animator looks in the named clip, or with no name in all.
func (s Scene) Animator(clip string) (*Animator, error) {
	a := &Animator{document: s.document, clipOf: map[int]int{}, rigs: map[int]*rig{}, platforms: map[int]*Platform{}}
	if s.document == nil {
		return a, nil
	}
	only, err := (&rig{document: s.document}).findClip(clip)
	if clip != "" && err != nil {
		return nil, err
	}
	varies := map[*accessor]bool{}
	for i, def := range s.Animations {
		r := &rig{document: s.document, clip: nameOrNumber(def.Name, i)}
		if clip != "" && i != only || !slices.ContainsFunc(def.Channels, func(c *channel) bool { return c.Target.Path == "translation" || c.Target.Path == "rotation" }) {
			continue
		}
		if err := r.openTracks(def); err != nil {
			return nil, fmt.Errorf("clip %.80q: %w", r.clip, err)
		}
		for _, node := range r.animated {
			tracks := r.tracks[node]
			if _, known := a.clipOf[node]; !known && (tracks[translation].varies(varies) || tracks[rotation].varies(varies)) {
				a.clipOf[node], a.rigs[i] = i, r
			}
		}
	}
	return a, nil
}

// varies reports whether there is a track, and its values differ. Tracks may share them, so answers are kept.
func (t *track) varies(known map[*accessor]bool) bool {
	if t == nil {
		return false
	}
	if _, ok := known[t.values]; !ok {
		known[t.values] = false
		for key := 1; key < t.times.count && !known[t.values]; key++ {
			known[t.values] = t.interpolation == cubic || t.value(key) != t.value(0)
		}
	}
	return known[t.values]
}

// Platform returns the motion of the nearest animated node from this one upwards, or nil. Nodes that move together get the same one.
func (a *Animator) Platform(n Node) (p *Platform, err error) {
	if len(a.clipOf) == 0 {
		return nil, nil
	}
	for i := n.index; i >= 0; i = a.parent[i] {
		clip, moves := a.clipOf[i]
		if !moves {
			continue
		}
		if a.platforms[i] == nil {
			if a.platforms[i], err = a.follow(a.rigs[clip], i); err != nil {
				return nil, fmt.Errorf("clip %.80q: %w", a.rigs[clip].clip, a.inNode(i, err))
			}
		}
		return a.platforms[i], nil
	}
	return nil, nil
}

// How far a platform's keys may be from the clip, and how often a span is halved to get there.
const (
	maxKeyTurn  = 5    // degrees between two keys
	maxKeyStray = 5e-4 // file units from the straight line between them
	maxHalvings = 8
)

func (a *Animator) follow(r *rig, node int) (*Platform, error) {
	ancestry := a.ancestry(node)
	times, err := r.keyTimes(ancestry)
	if err != nil {
		return nil, err
	}
	start := r.transformAt(ancestry, 0)
	p := &Platform{Name: a.nodeName(node), Clip: r.clip, Origin: start.origin, toStart: start.times(a.frames[node].inverse())}
	unturn, size := start.rotation().Inverse(), start.lengths()
	keyAt := func(now float64) Key {
		at := r.transformAt(ancestry, now)
		a.poses, p.Scales = a.poses+len(ancestry), p.Scales || at.lengths().Distance(size) > geom.Mul(size.Len(), 0.01)
		return Key{now, geom.Pose{Position: at.origin.Sub(start.origin), Rotation: at.rotation().Mul(unturn)}}
	}
	var reach func(to Key, halvings int)
	reach = func(to Key, halvings int) {
		from := p.Keys[len(p.Keys)-1]
		if halvings < maxHalvings && to.At-from.At > 2*stepSeconds && a.poses <= maxPlatformPoses {
			half := keyAt(geom.Lerp(from.At, to.At, 0.5))
			if half.Position.Distance(from.Position.Lerp(to.Position, 0.5)) > maxKeyStray || from.Rotation.AngleTo(half.Rotation)+half.Rotation.AngleTo(to.Rotation) > maxKeyTurn {
				reach(half, halvings+1)
				reach(to, halvings+1)
				return
			}
		}
		p.Keys = append(p.Keys, to)
	}
	p.Keys = []Key{keyAt(0)}
	for _, now := range times[1:] {
		if reach(keyAt(now), 0); a.poses > maxPlatformPoses {
			return nil, fmt.Errorf("the platforms have more than %d keys, the limit; export shorter clips", maxPlatformPoses)
		}
	}
	return p, nil
}

func (a affine) lengths() geom.Vec3 { return geom.V(a.x.Len(), a.y.Len(), a.z.Len()) }
