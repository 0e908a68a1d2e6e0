package mesh

import (
	"slices"
	"strings"
	"unicode"
)

// findHips returns the node that carries a character's body, and the root: the innermost of
// its ancestors that stands on the floor. Either may be -1, but not both. Limbs, IK targets,
// props and cameras are never chosen.
func (r *rig) findHips() (root, hips int) {
	if hips = r.namedHips(); hips < 0 {
		return r.descendToHips()
	}
	// A centre of mass, such as 3ds Max's Bip001, sways with the hips and is no root.
	const nearHips = 0.25 // of its own height
	root = r.parent[hips]
	for root >= 0 && !r.nameHas(root, "root") && r.position(root, 0).Distance(r.position(hips, 0)) < nearHips*r.rise(root) {
		root = r.parent[root]
	}
	return root, hips
}

// namedHips returns the outermost node that is called hips or pelvis in a skeleton that the
// clip moves, or -1.
func (r *rig) namedHips() int {
	played := map[int]bool{}
	for _, node := range r.animated {
		played[r.top(node)] = true
	}
	best := -1
	for _, node := range r.calledHips {
		if !played[r.top(node)] {
			continue
		}
		// Of several characters under one top node, the clip's is the one whose hips have tracks.
		if best < 0 || r.isAnimated(node) && !r.isAnimated(best) || r.isAnimated(node) == r.isAnimated(best) && r.depth[node] < r.depth[best] {
			best = node
		}
	}
	return best
}

func (r *rig) nodesNamedHips() (nodes []int) {
	for node := range r.Nodes {
		if r.nameHas(node, "hips", "hip", "pelvis") && !r.nameHas(node, "l", "r", "left", "right") && !r.isHelper(node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// descendToHips goes down the branch that holds most of the animated skeleton, to the first
// animated node that is off the floor.
func (r *rig) descendToHips() (root, hips int) {
	weights := r.weighBranches()
	var branches []int
	for _, node := range r.animated {
		branches = append(branches, r.top(node))
	}
	for root = -1; len(branches) > 0; branches = r.Nodes[root].Children {
		node := slices.MaxFunc(branches, func(a, b int) int { return weights[a] - weights[b] })
		if root >= 0 && (weights[node] == 0 || r.isAnimated(root) && 2*weights[node] < weights[root]-r.weight(root)) {
			break
		}
		if r.isAnimated(node) && r.rise(node) > stillTolerance && !r.nameHas(node, "root", "armature") {
			return root, node
		}
		root = node
	}
	return root, -1
}

// weighBranches sums the weights of each node and of all below it, but for helpers.
func (r *rig) weighBranches() map[int]int {
	weights := map[int]int{}
	for _, node := range r.animated {
		for above, weight := node, r.weight(node); above >= 0 && !r.isHelper(above); above = r.parent[above] {
			weights[above] += weight
		}
	}
	return weights
}

// weight counts a node that is animated, and counts it again if it ends somewhere else.
func (r *rig) weight(node int) int {
	if t := r.tracks[node][translation]; t != nil && t.value(0) != t.value(t.times.count-1) {
		return 2
	} else if r.isAnimated(node) {
		return 1
	}
	return 0
}

func (r *rig) isAnimated(node int) bool { return r.tracks[node] != [3]*track{} }

func (r *rig) isHelper(node int) bool {
	return r.nameHas(node, "ik", "pole", "target", "socket", "weapon", "camera")
}

// rise returns how far above its parent a node starts.
func (r *rig) rise(node int) float64 {
	return r.position(node, 0).Y - r.position(r.parent[node], 0).Y
}

// nameHas reports whether a node's name, such as mixamorig:LeftFoot, has one of the words.
func (r *rig) nameHas(node int, words ...string) bool {
	var spaced strings.Builder
	var last rune
	for _, c := range r.Nodes[node].Name {
		if !unicode.IsLetter(c) || unicode.IsUpper(c) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = c; unicode.IsLetter(c) {
			spaced.WriteRune(unicode.ToLower(c))
		}
	}
	return slices.ContainsFunc(strings.Fields(spaced.String()), func(word string) bool { return slices.Contains(words, word) })
}

func (d *document) top(node int) int {
	for d.parent[node] >= 0 {
		node = d.parent[node]
	}
	return node
}
