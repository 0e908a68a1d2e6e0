package mesh

import (
	"fmt"
	"slices"
)

// A tree is the checked hierarchy of a document's nodes.
type tree struct {
	parent []int // -1 for a root
	depth  []int // 0 for a root
}

// tree refuses cycles and shared children, through which a small file could
// stand for endless nodes.
func (d *document) tree() (tree, error) {
	t := tree{parent: slices.Repeat([]int{-1}, len(d.Nodes)), depth: make([]int, len(d.Nodes))}
	for i, node := range d.Nodes {
		if err := node.checkTransform(); err != nil {
			return t, d.inNode(i, err)
		}
		for _, child := range node.Children {
			if _, err := d.Nodes.get("node", child); err != nil {
				return t, d.inNode(i, err)
			}
			if t.parent[child] >= 0 {
				return t, d.inNode(child, fmt.Errorf("it is a child of both node %d and node %d; a node may have one parent", t.parent[child], i))
			}
			t.parent[child] = i
		}
	}
	for i := range d.Nodes {
		for above := t.parent[i]; above >= 0; above = t.parent[above] {
			if t.depth[i]++; t.depth[i] >= maxDepth {
				return t, d.inNode(i, fmt.Errorf("its parents form a cycle, or nest more than %d deep, the limit", maxDepth))
			}
		}
	}
	return t, nil
}

// ancestry returns a node's ancestors, outermost first, then the node. That of -1 is empty.
func (t tree) ancestry(node int) []int {
	if node < 0 {
		return nil
	}
	line := make([]int, t.depth[node]+1)
	for ; node >= 0; node = t.parent[node] {
		line[t.depth[node]] = node
	}
	return line
}

// roots returns the top nodes of the default scene, or of the whole file if it has no scenes.
func (d *document) roots(t tree) ([]int, error) {
	var roots []int
	if len(d.Scenes) == 0 {
		for i, parent := range t.parent {
			if parent < 0 {
				roots = append(roots, i)
			}
		}
		return roots, nil
	}
	scene, err := d.Scenes.get("scene", d.Scene)
	if err != nil {
		return nil, err
	}
	for _, i := range scene.Nodes {
		if _, err := d.Nodes.get("node", i); err != nil {
			return nil, err
		}
	}
	// Some exporters list children in the scene too; their parents place them.
	return slices.SortedStableFunc(slices.Values(scene.Nodes), func(a, b int) int { return t.depth[a] - t.depth[b] }), nil
}

// A placement is a node that has a mesh, and where the scene puts it.
type placement struct {
	node      int
	transform affine
}

func (d *document) placements(t tree) ([]placement, error) {
	roots, err := d.roots(t)
	var placed []placement
	seen := make([]bool, len(d.Nodes))
	var visit func(i int, parent affine)
	visit = func(i int, parent affine) {
		if seen[i] {
			return
		}
		seen[i] = true
		node := d.Nodes[i]
		transform := parent.times(node.local())
		if node.Mesh != nil && node.Skin != nil {
			placed = append(placed, placement{i, identity()}) // a skinned mesh stands in its bind pose
		} else if node.Mesh != nil {
			placed = append(placed, placement{i, transform})
		}
		for _, child := range node.Children {
			visit(child, transform)
		}
	}
	for _, root := range roots {
		visit(root, identity())
	}
	return placed, err
}

func (d *document) nodeName(i int) string {
	node := d.Nodes[i]
	if node.Name == "" && node.Mesh != nil {
		if mesh, err := d.Meshes.get("mesh", *node.Mesh); err == nil {
			return mesh.Name
		}
	}
	return node.Name
}

// namesDownTo returns the names of a node's ancestry, without empty ones.
func (d *document) namesDownTo(t tree, node int) []string {
	var names []string
	for _, i := range t.ancestry(node) {
		if name := d.nodeName(i); name != "" {
			names = append(names, name)
		}
	}
	return slices.Clip(names)
}

func (d *document) inNode(i int, err error) error {
	if name := d.nodeName(i); name != "" {
		return fmt.Errorf("node %.80q: %w", name, err)
	}
	return fmt.Errorf("node %d: %w", i, err)
}
