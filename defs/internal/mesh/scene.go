package mesh

import (
	"fmt"
	"slices"
)

// linkNodes finds their parents and depths. It refuses cycles and shared children, through
// which a small file could stand for endless nodes.
func (d *document) linkNodes() error {
	d.parent, d.depth = slices.Repeat([]int{-1}, len(d.Nodes)), make([]int, len(d.Nodes))
	for i, node := range d.Nodes {
		if err := node.checkTransform(); err != nil {
			return d.inNode(i, err)
		}
		for _, child := range node.Children {
			if _, err := d.Nodes.get("node", child); err != nil {
				return d.inNode(i, err)
			}
			if d.parent[child] >= 0 {
				return d.inNode(child, fmt.Errorf("it is a child of both node %d and node %d; a node may have one parent", d.parent[child], i))
			}
			d.parent[child] = i
		}
	}
	for i := range d.Nodes {
		for above := d.parent[i]; above >= 0; above = d.parent[above] {
			if d.depth[i]++; d.depth[i] >= maxDepth {
				return d.inNode(i, fmt.Errorf("its parents form a cycle, or nest more than %d deep, the limit", maxDepth))
			}
		}
	}
	return nil
}

// ancestry returns a node's ancestors, outermost first, then the node. That of -1 is empty.
func (d *document) ancestry(node int) []int {
	if node < 0 {
		return nil
	}
	line := make([]int, d.depth[node]+1)
	for ; node >= 0; node = d.parent[node] {
		line[d.depth[node]] = node
	}
	return line
}

// roots returns the top nodes of the default scene, or of the whole file if it has no scenes.
func (d *document) roots() ([]int, error) {
	var roots []int
	if len(d.Scenes) == 0 {
		for i, parent := range d.parent {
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
	return slices.SortedStableFunc(slices.Values(scene.Nodes), func(a, b int) int { return d.depth[a] - d.depth[b] }), nil
}

// A placement is a mesh, and where the scene puts it.
type placement struct {
	node      *gltfNode // that has the mesh
	index     int       // of the node that it is for
	transform affine
}

// placeNodes finds where every node is, and lists those of the scene.
func (d *document) placeNodes() error {
	d.frames = make([]affine, len(d.Nodes))
	for i, parent := range d.parent {
		if parent < 0 {
			d.descend(i, identity().times(d.Nodes[i].local()), func(i int, frame affine) { d.frames[i] = frame })
		}
	}
	roots, err := d.roots()
	seen := make([]bool, len(d.Nodes))
	for _, root := range roots {
		if !seen[root] {
			d.descend(root, identity().times(d.Nodes[root].local()), func(i int, frame affine) {
				seen[i], d.frames[i], d.inScene = true, frame, append(d.inScene, i)
			})
		}
	}
	return err
}

// descend visits a node that is at a frame, and all below it.
func (d *document) descend(i int, frame affine, visit func(int, affine)) {
	visit(i, frame)
	for _, child := range d.Nodes[i].Children {
		d.descend(child, frame.times(d.Nodes[child].local()), visit)
	}
}

// node returns a node of the scene, without its triangles.
func (d *document) node(i int) Node {
	parent := d.parent[i]
	if _, known := d.ancestors[parent]; !known {
		d.ancestors[parent] = d.namesDownTo(parent)
	}
	return Node{Name: d.nodeName(i), Ancestors: d.ancestors[parent], index: i, frame: d.frames[i]}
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
func (d *document) namesDownTo(node int) []string {
	var names []string
	for _, i := range d.ancestry(node) {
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
