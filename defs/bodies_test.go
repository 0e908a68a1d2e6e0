package defs_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	cube  = "box: {min: [0, 0, 0], max: [60, 60, 60]}"
	crate = "{name: crate, " + cube + ", body: {mass: 20}}"
	slab  = "{name: floor, box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}"
)

func piecesOf(text string) (pieces []world.Piece) {
	for _, piece := range must(files("l.yaml", text, "room.obj", room).LoadLevel("l.yaml")).NewWorld().Pieces(0) {
		pieces = append(pieces, piece)
	}
	return pieces
}

func boundsOf(piece world.Piece) geom.Box {
	box := geom.BoundsOf()
	for i := range piece.Mesh.Len() {
		box = box.Union(piece.Pose.ApplyTriangle(piece.Mesh.Triangle(i)).Bounds())
	}
	return box
}

func TestABodyStartsWhereTheSameSolidWouldStand(t *testing.T) {
	const corners = ": {min: [50, 60, 70], max: [250, 160, 120]}"
	for _, shape := range []string{
		"box" + corners, "ramp" + corners, "cylinder" + corners, "sphere: {center: [5, 6, 7], radius: 30}",
		"capsule: {center: [5, 6, 7], radius: 30, half_height: 90}", "hull: [[0, 0, 0], [90, 0, 0], [0, 80, 0], [0, 0, 70], [5, 5, 5]]",
		"triangles: [[[0, 0, 0], [90, 0, 0], [0, 80, 0]], [[0, 0, 0], [90, 0, 0], [0, 0, 70]]]", "mesh: room.obj",
	} {
		for _, turn := range []string{"", ", yaw: 30", ", yaw: 30, pitch: 20, roll: -50, offset: [100, 200, 300]"} {
			both := piecesOf("[{" + shape + turn + "}, {" + shape + turn + ", body: {mass: 5}}]")
			still, body := boundsOf(both[0]), boundsOf(both[1])
			if both[0].IsBody() || !both[1].IsBody() || still.Min.Distance(body.Min)+still.Max.Distance(body.Max) > 0.01 {
				t.Errorf("%s%s: the solid fills %v, and the body %v", shape, turn, still, body)
			}
		}
	}
}

func TestPitchRaisesTheFrontAndRollTheLeft(t *testing.T) {
	both := piecesOf("[{hull: &h [[0, 0, 0], [100, 0, 0], [0, 50, 0], [0, 0, 1]], pitch: 90}, {hull: *h, roll: 90}]")
	if front, left := boundsOf(both[0]).Max.Z, boundsOf(both[1]).Max.Z; math.Abs(front-100) > 0.01 || math.Abs(left-50) > 0.01 {
		t.Errorf("their tops are at %g and %g, want 100 and 50", front, left)
	}
}

func TestABodyHasWhatItsKeysSay(t *testing.T) {
	pieces := piecesOf(`
- {name: wall, ` + cube + `}
- sphere: {center: [0, 0, 100], radius: 30}
  yaw: 90
  offset: [5, 0, 0]
  tag: rubber
  body:
    {mass: 2, friction: 0.1, bounce: 0.2, damping: 0.3, spin_damping: 0.4, rolling_friction: 0.5, velocity: [1, 2, 3], spin: [4, 5, 6],
     hinge: {at: [10, 0, 100], axis: [1, 0, 0], limits: [-10, 20], friction: 7, to: wall}, cone: [{at: [0, 0, 0], swing: 30, to: Crate}]}
- ` + crate + "\n- " + crate[:7] + "other, yaw: 5" + crate[12:])
	b, joints, err := physics.BodyOf(pieces[1])
	check(err)
	got := fmt.Sprint(pieces[1].Tag, b.Mass, b.Friction, b.Bounce, b.Damping, b.SpinDamping, b.RollingFriction, b.Velocity.MGL(), b.Spin.MGL(), b.Position.MGL())
	if want := "rubber2 0.1 0.2 0.3 0.4 0.5 [1 2 3] [4 5 6] [5 0 100]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	hinge, cone := joints[0], joints[1]
	if hinge.At.Distance(geom.V(5, 10, 100))+hinge.Axis.Distance(geom.V(0, 1, 0)) > 1e-9 || hinge.To != 0 || !hinge.Limited || hinge.Min != -10 || hinge.Max != 20 || hinge.Friction != 7 {
		t.Errorf("the hinge is %+v", hinge)
	}
	if cone.Kind != physics.Cone || cone.To != 3 || cone.Swing != 30 || cone.Limited {
		t.Errorf("the cone is %+v", cone)
	}
	if pieces[2].Mesh != pieces[3].Mesh {
		t.Error("two crates of one size have a mesh each")
	}
}

func TestErrorsInBodiesHaveTheirPosition(t *testing.T) {
	level := func(piece, says string) mistake { return mistake{"level: [" + crate + ", " + piece + "]", says} }
	body := func(keys, says string) mistake { return level("{name: b, "+cube+", body: "+keys+"}", says) }
	cue := func(do, says string) mistake {
		return mistake{"level: [" + crate + ", " + slab + "]\ninputs: [{at: 0, do: [" + do + "]}]", says}
	}
	for _, m := range []mistake{
		body("‸{bounce: 0.5}", "has no mass"),
		body("‸{}", "has no mass"),
		body("‸true", "body: {mass: 20}"),
		body("{mass: ‸0}", "must be from 0.001"),
		body("{mass: ‸.nan}", "finite"),
		body("{mass: ‸20kg}", "the number alone"),
		body("{‸mas: 1}", `"mass"`),
		body("{mass: 1, bounce: ‸2}", "from 0 to 1"),
		body("{mass: 1, ‸yaw: 2}", "beside body"),
		body("{mass: 1, rolling_friction: ‸0.1}", "a sphere or a capsule"),
		body("{mass: 1, hinge: ‸{axis: [0, 0, 1]}}", "has no at"),
		body("{mass: 1, hinge: {at: [0, 0, 0], axis: ‸[0, 0, 0]}}", "must have a direction"),
		body("{mass: 1, hinge: {at: [0, 0, 0], limits: ‸[90, -90]}}", "swap"),
		body("{mass: 1, hinge: {at: [0, 0, 0], limits: ‸90}}", "two angles"),
		body("{mass: 1, hinge: {at: [0, 0, 0], limits: [0, ‸270]}}", "±180"),
		body("{mass: 1, hinge: {at: [0, 0, 0], ‸swing: 5}}", "unknown key"),
		body("{mass: 1, hinge: {at: [0, 0, 0], to: ‸crat}}", `"crate"`),
		body("{mass: 1, cone: {at: [0, 0, 0], to: ‸b}}", "the body itself"),
		level(crate+", {"+cube+", body: {mass: 1, cone: {at: [0, 0, 0], to: ‸crate}}}", "a name of its own"),
		level("{name: lift, "+cube+", motion: {spin: 5}}, {"+cube+", body: {mass: 1, cone: {at: [0, 0, 0], to: ‸lift}}}", "a platform"),
		level("{"+cube+", ‸mass: 1}", "inside body"),
		level("{"+cube+", body: {mass: 1}, motion: ‸{spin: 5}}", "takes no motion"),
		level("‸{box: {min: [0, 0, 0], max: [9, 9, 0]}, body: {mass: 1}}", "each side"),
		level("{volume: {min: [0, 0, 0], max: [9, 9, 9]}, body: ‸{mass: 1}}", "not solid"),
		level("{line: [[0, 0, 0], [9, 9, 9]], pitch: ‸5}", "beside a solid"),
		level("{stairs: {min: [0, 0, 0], max: [9, 9, 9]}, body: ‸{mass: 1}}", "convex"),
		level("{hull: ‸[[0, 0, 0], [9, 0, 0], [0, 9, 0], [9, 9, 0]], body: {mass: 1}}", "flat"),
		level("{hull: ‸[[0, 0, 0], [9, 0, 0], [0, 9, 0]]}", "4 or more"),
		level("‸{triangles: [[[0, 0, 0], [9, 0, 0], [0, 9, 0]], [[9, 9, 0], [9, 0, 0], [0, 9, 0]]], body: {mass: 1}}", "flat"),
		level("{sphere: {center: [0, 0, 0], radius: ‸0}, body: {mass: 1}}", "from 0.1"),
		level("{sphere: {center: [0, 0, 0], radius: 1, ‸body: {mass: 1}}}", "beside the shape"),
		level("{capsule: {center: [0, 0, 0], radius: 9, half_height: ‸5}}", "less than radius"),
		cue("{push_body: {name: ‸crat, impulse: [1, 0, 0]}}", `"crate"`),
		cue("{push_body: {name: ‸floor, impulse: [1, 0, 0]}}", "not a body"),
		cue("{push_body: ‸{name: crate}}", "impulse, velocity"),
		cue("{remove_body: crate}, {push_body: {name: ‸crate, impulse: [1, 0, 0]}}", "removed by then"),
		cue("{move_piece: {name: ‸crate}}", "push_body"),
		cue("{add_body: ‸{"+cube+"}}", "has a body"),
		cue("{add_body: {name: a, "+cube+", body: {mass: ‸0}}}, {remove_body: a}", "must be from"),
		cue("{teleport: ‸body('crate').position}", "only for a scenario's expectations"),
		{"level: [" + crate + "]\nexpect: [{always: ‸body('crat').asleep}]", `"crate"`},
		{"level: [" + crate + ", " + crate + "]\nexpect: [{always: ‸body('crate').asleep}]", "a name of its own"},
		{"level: [" + slab + "]\nexpect: [{always: ‸body('floor').asleep}]", "not a body"},
		{"level:\n" + strings.Repeat("- "+crate+"\n", world.MaxRigidBodies) + "- {" + cube + ", body: ‸{mass: 1}}\n- " + crate, "more than 8192 bodies"},
	} {
		m.text = "duration: 1\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadScenario("f.yaml")) })
	}
}

func TestStartsAndNavmeshesLeaveBodiesOut(t *testing.T) {
	const huge = "{box: {min: [-200, -200, 0], max: [200, 200, 300]}, body: {mass: 20}}"
	level := must(files("l.yaml", "["+slab+", "+huge+", {navmesh: auto}]").LoadLevel("l.yaml"))
	if at := level.Spawn().Position; level.Bodies != 1 || at.Vec2().Len() < 250 || at.Z() > 100 {
		t.Errorf("with %d bodies, the start is at %v", level.Bodies, at)
	}
	if _, found := nav.Of(level.NewWorld()).Nearest(geom.Vec3{}, 1, 50); !found {
		t.Error("the navmesh has a hole where the body starts")
	}
}

func TestFormulasReadBodiesAndCuesActOnThem(t *testing.T) {
	play(t, must(files("s.yaml", `
duration: 4
set: {extends: cmc, probes: {ahead: {toward: forward, reach: 500}, behind: {toward: back, reach: 500}}}
level:
  - `+slab+`
  - {name: deck, box: {min: [-100, -100, 0], max: [100, 100, 20]}, body: {mass: 300}}
  - {name: block, box: {min: [200, -50, 0], max: [300, 50, 200]}, body: {mass: 40}}
  - {box: {min: [-300, -50, 0], max: [-200, 50, 200]}}
  - {name: crate, box: {min: [970, 970, 0], max: [1030, 1030, 60]}, yaw: 30, body: {mass: 20}}
start: [0, 0, 110.2]
inputs:
  - {at: 1, do: [{push_body: {name: crate, impulse: [0, 0, 10000]}}, {add_body: {name: ball, sphere: {center: [0, 2000, 9000], radius: 9}, body: {mass: 2}}}]}
  - {at: 2, do: [{push_body: {name: ball, velocity: [300, 0, 0]}}, {remove_body: block}]}
  - {at: 3, do: [{push_body: {name: ball, impulse: [1, 0, 0]}}, {remove_body: {name: ball}}]}
expect:
  - {at: 0, that: "body('crate').position == [1000, 1000, 30] && abs(body('crate').yaw - 30) < 0.001 && body('crate').up.z > 0.999 && !body('crate').asleep"}
  - {at: 1, that: "body('crate').asleep && !body('ball').exists && ground.body && ground.mass == 300"}
  - {at: 1, that: "ahead.body && ahead.mass == 40 && behind.hit && !behind.body && behind.mass == 0"}
  - {at: 1.1, that: "abs(body('crate').velocity.z - 402) < 5 && !body('crate').asleep && body('ball').exists"}
  - {at: 2.5, that: "abs(body('ball').velocity.x - 300) < 0.001 && !ahead.hit && !body('block').exists"}
  - finally: "!body('ball').exists && body('ball').position == [0, 0, 0]"
`).LoadScenario("s.yaml")))
}
