package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A part is a placed mesh whose accessors are open, and whose size is known.
type part struct {
	placement
	*model
	weights   []float64    // of morph targets
	joints    []affine     // of its skin
	instances int          // 1 without the instancing extension
	poses     [3]*accessor // of the instances, by part of a pose
}

// A model is the primitives of a mesh that hold triangles.
type model struct {
	primitives []primitive
	triangles  int64
}

func readGLTF(fsys Files, name string) (s Scene, err error) {
	d, err := openDocument(fsys, name)
	if err == nil {
		err = cmp.Or(d.checkExtensions(), d.linkNodes())
	}
	if err == nil {
		err = d.placeNodes()
	}
	if err != nil {
		return s, err
	}
	var placed []placement
	for _, i := range d.inScene {
		if node := d.Nodes[i]; node.Mesh != nil {
			placed = append(placed, placement{node, i, d.frames[i]})
		} else if node.isEmpty() && !slices.ContainsFunc(node.Children, func(child int) bool { return d.Nodes[child].isEmpty() }) {
			s.Empties = append(s.Empties, d.node(i))
		}
	}
	parts, err := d.parts(placed, 0)
	if err != nil {
		return Scene{}, err
	}
	for _, p := range parts {
		node := d.node(p.index)
		if node.Triangles, err = p.build(); err != nil {
			return Scene{}, d.inNode(p.index, err)
		}
		s.Nodes = append(s.Nodes, node)
	}
	s.document = d
	return s, nil
}

// parts counts triangles, beyond some that there already are, and then unpacks them. That comes
// before any is built, so that a small file of many instances, or a damaged one, is refused at once.
func (d *document) parts(placed []placement, total int64) (parts []part, err error) {
	for _, at := range placed {
		p, err := d.openPart(at)
		if err != nil {
			return nil, d.inNode(at.index, err)
		}
		count := p.triangles * int64(p.instances)
		if total += count; total > MaxTriangles {
			return nil, errTooManyTriangles
		}
		if count > 0 {
			parts = append(parts, p)
		}
	}
	for _, p := range parts {
		err := d.countZeros(p.poses[:]...)
		for i := 0; i < len(p.primitives) && err == nil; i++ {
			err = d.prepare(&p.primitives[i], p.joints != nil)
		}
		if err != nil {
			return nil, d.inNode(p.index, err)
		}
	}
	return parts, nil
}

func (d *document) openPart(at placement) (p part, err error) {
	node := at.node
	mesh, err := d.Meshes.get("mesh", *node.Mesh)
	if err != nil {
		return p, err
	}
	if d.models[*node.Mesh] == nil {
		if d.models[*node.Mesh], err = d.openModel(mesh); err != nil {
			return p, err
		}
	}
	p = part{placement: at, model: d.models[*node.Mesh], weights: node.Weights, instances: 1}
	if p.weights == nil {
		p.weights = mesh.Weights
	}
	if node.Skin != nil {
		p.transform = identity() // its joints alone place it
		p.joints, err = d.joints(*node.Skin)
	} else if instancing := node.Extensions.Instancing; instancing != nil {
		err = d.openInstances(&p, instancing.Attributes)
	}
	return p, err
}

func (d *document) openModel(mesh *gltfMesh) (*model, error) {
	m := &model{}
	for _, def := range mesh.Primitives {
		p, err := d.openPrimitive(def)
		if err != nil {
			return nil, err
		}
		if m.triangles += int64(p.triangles); m.triangles > MaxTriangles {
			return nil, errTooManyTriangles
		}
		if p.triangles > 0 {
			m.primitives = append(m.primitives, p)
		}
	}
	return m, nil
}

func (d *document) openInstances(p *part, attributes instanceAttributes) error {
	p.instances = -1
	for i, index := range []*int{attributes.Translation, attributes.Rotation, attributes.Scale} {
		if index == nil {
			continue
		}
		a, err := d.accessor(*index, partShape(i))
		if err != nil {
			return err
		}
		if p.instances >= 0 && a.count != p.instances {
			return errors.New("the attributes of EXT_mesh_gpu_instancing differ in length")
		}
		p.poses[i], p.instances = a, a.count
	}
	if p.instances < 0 {
		return errors.New("EXT_mesh_gpu_instancing gives no translation, rotation or scale; export without instancing")
	}
	return nil
}

func (p part) build() ([]geom.Triangle, error) {
	morphs, err := activeMorphs(p.weights)
	if err != nil {
		return nil, err
	}
	triangles := 0 // Draco data may hold fewer than were declared
	for i := range p.primitives {
		triangles += p.primitives[i].triangles
	}
	out := make([]geom.Triangle, 0, triangles*p.instances)
	for instance := range p.instances {
		at := restPose()
		for i, a := range p.poses {
			if a != nil {
				at[i] = a.at(instance)
			}
		}
		transform := p.transform.times(at.affine())
		for i := range p.primitives {
			if out, err = p.primitives[i].appendTriangles(out, transform, morphs, p.joints); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

// maxMorphs limits the morph targets that shape a mesh at rest.
const maxMorphs = 8

type morph struct {
	target int
	weight float64
}

func activeMorphs(weights []float64) ([]morph, error) {
	const maxTargets = 1024 // many nodes may share one list
	var morphs []morph
	for target, weight := range weights[:min(len(weights), maxTargets)] {
		if weight != 0 {
			morphs = append(morphs, morph{target, weight})
		}
	}
	if len(morphs) > maxMorphs || len(weights) > maxTargets {
		return nil, fmt.Errorf("more than %d morph targets, or %d in use, the limit; apply shape keys before exporting", maxTargets, maxMorphs)
	}
	return morphs, nil
}
