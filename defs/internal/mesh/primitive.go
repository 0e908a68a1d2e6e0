package mesh

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Primitive modes, by their glTF numbers. Lower ones are points and lines.
const (
	modeList  = 4
	modeStrip = 5
	modeFan   = 6
)

type primitive struct {
	mode, triangles int
	positions       *accessor
	indices         *accessor    // nil: the vertices in order
	targets         []*accessor  // nil where a target moves no vertex
	skinning        [4]*accessor // joints and their weights, twice; nil where there are none

	def               *gltfPrimitive
	prepared, skinned bool
	reordered         bool // by Draco, so that the targets are of no use
}

func (d *document) openPrimitive(def *gltfPrimitive) (p primitive, err error) {
	if p.mode = modeList; def.Mode != nil {
		p.mode = *def.Mode
	}
	if p.mode < 0 || p.mode > modeFan {
		return p, fmt.Errorf("%d is not a primitive mode", p.mode)
	}
	if p.mode < modeList || def.Attributes.Position == nil {
		return p, nil
	}
	if p.positions, err = d.accessor(*def.Attributes.Position, vec3); err != nil {
		return p, err
	}
	p.def = def
	corners := p.positions.count
	if def.Indices != nil {
		if p.indices, err = d.accessor(*def.Indices, scalar); err != nil {
			return p, err
		}
		corners = p.indices.count
	}
	if p.triangles = max(corners-2, 0); p.mode == modeList {
		if p.triangles = corners / 3; corners%3 != 0 {
			return p, fmt.Errorf("a list of triangles has %d corners, which is not a multiple of 3", corners)
		}
	}
	return p, d.openTargets(&p, def)
}

// prepare unpacks a primitive, which is put off until all triangles have been counted, and opens its joints if a node has a skin.
func (d *document) prepare(p *primitive, skinned bool) (err error) {
	def := p.def
	if p.prepared && (p.skinned || !skinned) {
		return nil
	}
	if *p, err = d.openPrimitive(def); err == nil && skinned {
		err = d.openSkinning(p, def.Attributes)
	}
	if err == nil && def.Extensions.Draco != nil && p.positions.base.data == nil { // there is no plain copy
		err = d.unpackDraco(p, def)
	} else if err == nil {
		err = d.countZeros(p.positions, p.indices)
	}
	p.prepared, p.skinned = true, skinned
	return err
}

func (d *document) openTargets(p *primitive, def *gltfPrimitive) (err error) {
	p.targets = make([]*accessor, len(def.Targets))
	for i, target := range def.Targets {
		if target.Position == nil {
			continue
		}
		if p.targets[i], err = d.accessor(*target.Position, vec3); err != nil {
			return err
		}
		if p.targets[i].count != p.positions.count {
			return fmt.Errorf("morph target %d has %d vertices, and its mesh %d", i, p.targets[i].count, p.positions.count)
		}
	}
	return nil
}

func (p *primitive) appendTriangles(out []geom.Triangle, transform affine, morphs []morph, joints []affine) ([]geom.Triangle, error) {
	if p.reordered && len(morphs) > 0 && slices.ContainsFunc(p.targets, func(a *accessor) bool { return a != nil }) {
		return nil, errors.New("its morph targets do not fit its vertices, which Draco has reordered; apply shape keys before exporting")
	}
	mirrored := transform.mirrors()
	for i := range p.triangles {
		var triangle geom.Triangle
		for j, corner := range p.corners(i) {
			vertex, err := p.vertex(corner, morphs, joints)
			if err != nil {
				return nil, err
			}
			if triangle[j] = transform.point(vertex); !pointInRange(triangle[j]) {
				return nil, fmt.Errorf("a coordinate of %v is not within ±%g, the limit", triangle[j], float64(maxCoordinate))
			}
		}
		if mirrored {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		out = append(out, triangle)
	}
	return out, nil
}

// corners returns where triangle i's corners stand in the list of indices.
func (p *primitive) corners(i int) [3]int {
	switch p.mode {
	case modeStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		return [3]int{i + 1, i + 2, 0}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

func (p *primitive) vertex(corner int, morphs []morph, joints []affine) (geom.Vec3, error) {
	if p.indices != nil {
		index := p.indices.at(corner)[0]
		if index < 0 || index >= float64(p.positions.count) || index != math.Floor(index) {
			return geom.Vec3{}, fmt.Errorf("there is no vertex %v; the mesh has %d", index, p.positions.count)
		}
		corner = int(index)
	}
	vertex := toVec3(p.positions.at(corner))
	for _, m := range morphs {
		if m.target < len(p.targets) && p.targets[m.target] != nil {
			vertex = vertex.Add(toVec3(p.targets[m.target].at(corner)).Scale(m.weight))
		}
	}
	if joints != nil {
		return p.skin(vertex, corner, joints)
	}
	return vertex, nil
}
