package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// A bone is named by its path, and rests at an offset from its parent.
type bone struct {
	path string
	rest geom.Vec3
}

// A boneMotion gives a bone's offset from its rest, and its turn, from time 0 to 1.
type boneMotion func(u float64) (geom.Vec3, geom.Quat)

func about(axis geom.Vec3, degrees float64) geom.Quat {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return geom.Quat{X: axis.X * sin, Y: axis.Y * sin, Z: axis.Z * sin, W: cos}
}

var left, up, ahead = geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)

func goes(to geom.Vec3, yaw float64) boneMotion {
	return func(u float64) (geom.Vec3, geom.Quat) { return to.Scale(u), about(up, yaw*u) }
}

// animated returns a glTF file in which every bone has tracks, as exporters bake them.
func animated(bones []bone, motions map[string]boneMotion) string {
	type object = map[string]any
	const keys = 31
	var data []float32
	var nodes, accessors, samplers, channels []object
	accessor := func(kind string, value func(u float64) []float64) int {
		accessors = append(accessors, object{"bufferView": 0, "byteOffset": 4 * len(data), "componentType": 5126, "count": keys, "type": kind})
		for k := range keys {
			for _, x := range value(float64(k) / (keys - 1)) {
				data = append(data, float32(x))
			}
		}
		return len(accessors) - 1
	}
	times := accessor("SCALAR", func(u float64) []float64 { return []float64{u} })
	for i, b := range bones {
		cut := strings.LastIndex(b.path, "/")
		name := b.path[cut+1:]
		nodes = append(nodes, object{"name": name, "translation": []float64{b.rest.X, b.rest.Y, b.rest.Z}, "children": []int{}})
		if cut >= 0 {
			parent := nodes[slices.IndexFunc(bones, func(p bone) bool { return strings.HasSuffix("/"+p.path, "/"+b.path[:cut]) })]
			parent["children"] = append(parent["children"].([]int), i)
		}
		g := motions[name]
		if g == nil {
			g = goes(geom.Vec3{}, 0)
		}
		for path, output := range map[string]int{
			"translation": accessor("VEC3", func(u float64) []float64 { p, _ := g(u); p = p.Add(b.rest); return []float64{p.X, p.Y, p.Z} }),
			"rotation":    accessor("VEC4", func(u float64) []float64 { _, q := g(u); return []float64{q.X, q.Y, q.Z, q.W} }),
		} {
			channels = append(channels, object{"sampler": len(samplers), "target": object{"node": i, "path": path}})
			samplers = append(samplers, object{"input": times, "output": output})
		}
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, data)
	text, _ := json.Marshal(object{
		"asset": object{"version": "2.0"}, "nodes": nodes, "accessors": accessors, "animations": []object{{"channels": channels, "samplers": samplers}},
		"bufferViews": []object{{"byteLength": len(raw)}}, "buffers": []object{{"uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(raw)}},
	})
	return string(text)
}

// skeleton puts a spine and two legs on the last of some bones.
func skeleton(hips string, above ...bone) []bone {
	return append(above, bone{hips + "/a", up.Scale(0.1)}, bone{"a/b", up.Scale(0.2)}, bone{"b/c", up.Scale(0.2)},
		bone{hips + "/d", left.Scale(0.1)}, bone{"d/foot", up.Scale(-0.9)}, bone{hips + "/e", left.Scale(-0.1)})
}

var hipHeight = up.Scale(0.96)

var rigs = map[string]struct {
	root, hips, helper string
	bones              []bone
}{
	"Unreal": {"root", "pelvis", "ik_foot_l", skeleton("pelvis",
		bone{path: "root"}, bone{path: "root/ik_foot_root"}, bone{"ik_foot_root/ik_foot_l", up.Scale(0.1)}, bone{"root/pelvis", hipHeight})},
	"Mixamo": {"Armature", "mixamorig:Hips", "foot", skeleton("mixamorig:Hips", bone{path: "Armature"}, bone{"Armature/mixamorig:Hips", hipHeight})},
	"Rigify": {"root", "DEF-spine", "DEF-pelvis.L", append(skeleton("DEF-spine",
		bone{"Light", up.Scale(3)}, bone{path: "rig"}, bone{path: "rig/root"}, bone{path: "root/foot_ctrl.L"}, bone{"root/DEF-spine", hipHeight}),
		bone{path: "DEF-spine/DEF-pelvis.L"})},
	"nameless": {"n0", "n2", "n1", skeleton("n2", bone{path: "n0"}, bone{path: "n0/n1"}, bone{"n0/n2", hipHeight})},
}

func TestRootMotionIsWhatTheCharacterDoesOnAnyRig(t *testing.T) {
	wave := func(u float64) float64 { return math.Sin(2 * math.Pi * u) }
	sway := func(to geom.Vec3) boneMotion {
		return func(u float64) (geom.Vec3, geom.Quat) {
			return to.Scale(u).AddScaled(left, 0.05*wave(u)).AddScaled(up, 0.06*wave(2*u)), about(up, 40*wave(u)+8*u)
		}
	}
	roll := func(yaw, lean float64) boneMotion {
		return func(u float64) (geom.Vec3, geom.Quat) {
			return ahead.Scale(3 * u), about(up, yaw*u).Mul(about(left, 360*u)).Mul(about(ahead, lean*wave(u/2)))
		}
	}
	circle := func(u float64) (geom.Vec3, geom.Quat) {
		return geom.V(2*wave(u/2)*wave(u/2), 0, wave(u)), about(up, 360*u)
	}
	for name, c := range map[string]struct {
		root, hips, helper boneMotion
		end                anim.PathKey
		furthest           float64 // if not at the end
	}{
		"a foot steps":            {helper: goes(ahead.Scale(0.4), 90)},
		"sways in place":          {hips: sway(geom.Vec3{})},
		"crouches":                {hips: goes(geom.V(0, -0.45, -0.2), 0)},
		"the root travels":        {root: goes(ahead.Scale(2), 0), hips: sway(left.Scale(0.3)), end: anim.PathKey{Offset: ahead.Scale(2)}},
		"the root creeps":         {root: goes(ahead.Scale(0.03), 0), hips: sway(geom.Vec3{}), end: anim.PathKey{Offset: ahead.Scale(0.03)}},
		"the root climbs":         {root: goes(up.Scale(2), 0), hips: sway(geom.Vec3{}), end: anim.PathKey{Offset: up.Scale(2)}},
		"the root turns":          {root: goes(geom.Vec3{}, 180), hips: sway(geom.Vec3{}), end: anim.PathKey{Yaw: 180}},
		"the root drifts":         {root: goes(left.Scale(0.0005), 0), hips: goes(ahead.Scale(2), 0), end: anim.PathKey{Offset: ahead.Scale(2)}},
		"the hips step aside":     {hips: goes(left.Scale(0.2), 0), end: anim.PathKey{Offset: left.Scale(0.2)}},
		"the hips walk":           {hips: sway(ahead.Scale(1.5)), end: anim.PathKey{Offset: ahead.Scale(1.5)}},
		"the hips climb":          {hips: goes(up.Scale(0.6), 0), end: anim.PathKey{Offset: up.Scale(0.6)}},
		"the hips turn":           {hips: goes(left.Scale(0.04), -45), end: anim.PathKey{Yaw: -45}},
		"the hips spin":           {hips: goes(geom.Vec3{}, 540), end: anim.PathKey{Yaw: 540}},
		"the hips walk round":     {hips: circle, end: anim.PathKey{Yaw: 360}, furthest: 2},
		"the hips roll":           {hips: roll(0, 5), end: anim.PathKey{Offset: ahead.Scale(3)}},
		"over a shoulder":         {hips: roll(0, -30), end: anim.PathKey{Offset: ahead.Scale(3)}},
		"the hips roll and turn":  {hips: roll(90, 5), end: anim.PathKey{Offset: ahead.Scale(3), Yaw: 90}},
		"the root carries a roll": {root: goes(ahead, 0), hips: roll(0, 5), end: anim.PathKey{Offset: ahead}},
	} {
		for kind, rig := range rigs {
			text := animated(rig.bones, map[string]boneMotion{rig.root: c.root, rig.hips: c.hips, rig.helper: c.helper})
			clip, err := ReadClip(oneFile("a.gltf", text), "a.gltf", "", "")
			if err != nil {
				t.Fatal(err)
			}
			var furthest, strayed float64
			for _, key := range clip.Path {
				furthest, strayed = max(furthest, key.Offset.Len()), max(strayed, math.Abs(key.Yaw-c.end.Yaw*key.At))
			}
			if end := keyAt(clip, 1); end.Offset.Distance(c.end.Offset) > 0.001 || math.Abs(end.Yaw-c.end.Yaw) > 0.01 || end.At != 1 ||
				strayed > 8 || math.Abs(furthest-max(c.furthest, c.end.Offset.Len())) > 0.001 {
				t.Errorf("%s, %s: follows %s to %+v, at most %g away, and turns up to %g degrees off", kind, name, clip.Node, end, furthest, strayed)
			}
		}
	}
}

func TestACentreOfMassAboveTheHipsIsNoRoot(t *testing.T) {
	text := animated(skeleton("Bip001 Pelvis", bone{"Bip001", hipHeight}, bone{path: "Bip001/Bip001 Pelvis"}), map[string]boneMotion{"Bip001": goes(geom.V(0, -0.45, -0.2), 10)})
	if clip, err := ReadClip(oneFile("a.gltf", text), "a.gltf", "", ""); err != nil || keyAt(clip, 1) != (anim.PathKey{At: 1}) {
		t.Errorf("a crouch gives %+v, %v", clip, err)
	}
}

func TestANamedNodeIsFollowedExactly(t *testing.T) {
	text := animated(rigs["Unreal"].bones, map[string]boneMotion{"pelvis": goes(left.Scale(0.05), 10)})
	clip, err := ReadClip(oneFile("a.gltf", text), "a.gltf", "", "pelvis")
	if err != nil || keyAt(clip, 1).Offset.Distance(left.Scale(0.05)) > 1e-6 || math.Abs(keyAt(clip, 1).Yaw-10) > 1e-3 {
		t.Errorf("got %+v, %v", clip, err)
	}
}

func TestPublicClipsInPlaceStayInPlace(t *testing.T) {
	clips, err := ListClips(shared(t), "models/mannequin.glb")
	if err != nil || len(clips) != 14 {
		t.Fatalf("%d clips: %v", len(clips), err)
	}
	for _, clip := range clips {
		moves := slices.ContainsFunc(clip.Path, func(k anim.PathKey) bool { return k.Offset.Len() > stillTolerance || math.Abs(k.Yaw) > 0.01 })
		if clip.Err != nil || clip.Node != "root" || moves != strings.HasSuffix(clip.Name, "_RM") {
			t.Errorf("%s follows %s, and moves: %t; %v", clip.Name, clip.Node, moves, clip.Err)
		}
	}
}
