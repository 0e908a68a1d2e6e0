package mesh

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

type skin struct {
	Joints              []int
	InverseBindMatrices *int
}

// joints returns what each joint of a skin does to a vertex, with the skeleton at rest.
func (d *document) joints(index int) ([]affine, error) {
	if joints := d.skins[index]; joints != nil {
		return joints, nil
	}
	s, err := d.Skins.get("skin", index)
	if err != nil {
		return nil, err
	}
	var binds *accessor
	if s.InverseBindMatrices != nil {
		if binds, err = d.accessor(*s.InverseBindMatrices, mat4); err != nil {
			return nil, err
		}
		if binds.count < len(s.Joints) {
			return nil, fmt.Errorf("skin %d has %d joints and %d inverse bind matrices; export the file again", index, len(s.Joints), binds.count)
		}
	}
	if d.jointCount += len(s.Joints); d.jointCount > maxListItems {
		return nil, fmt.Errorf("the skins have more than %d joints, the limit; export the level without them", maxListItems)
	}
	joints := make([]affine, len(s.Joints))
	for i, node := range s.Joints {
		if _, err := d.Nodes.get("node", node); err != nil {
			return nil, err
		}
		if joints[i] = d.frames[node]; binds != nil {
			column := func(k int) geom.Vec3 { return toVec3(binds.four(i, 4*k)) }
			joints[i] = joints[i].times(affine{column(0), column(1), column(2), column(3)})
		}
	}
	d.skins[index] = joints
	return joints, nil
}

func (a attributes) skinning() [4]*int { return [4]*int{a.Joints0, a.Weights0, a.Joints1, a.Weights1} }

func (d *document) openSkinning(p *primitive, attributes attributes) (err error) {
	for i, index := range attributes.skinning() {
		if index == nil {
			continue
		}
		if p.skinning[i], err = d.accessor(*index, vec4); err != nil {
			return err
		}
		if p.skinning[i].count != p.positions.count {
			return fmt.Errorf("it has joints or weights for %d vertices, and its mesh has %d", p.skinning[i].count, p.positions.count)
		}
	}
	return nil
}

// skin returns where its joints put a vertex. One that has no weights stays as it is.
func (p *primitive) skin(vertex geom.Vec3, index int, joints []affine) (geom.Vec3, error) {
	var sum geom.Vec3
	var total float64
	for set := 0; set < len(p.skinning) && p.skinning[set] != nil && p.skinning[set+1] != nil; set += 2 {
		weights := p.skinning[set+1].at(index)
		for i, joint := range p.skinning[set].at(index) {
			if weights[i] == 0 {
				continue
			}
			if !(joint >= 0 && joint < float64(len(joints))) {
				return sum, fmt.Errorf("there is no joint %v; the skin has %d", joint, len(joints))
			}
			sum, total = sum.AddScaled(joints[int(joint)].point(vertex), weights[i]), total+weights[i]
		}
	}
	if total == 0 {
		return vertex, nil
	}
	return sum.Scale(1 / total), nil // quantized weights add up to only about 1
}
