package abilities_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func box(x0, x1, z0, z1 float64, more ...any) string {
	return fmt.Sprintf("{box: {min: [%g, -2000, %g], max: [%g, 2000, %g]}, %s}, ", x0, z0, x1, z1, fmt.Sprint(more...))
}

// traversalScene has a character at the origin, which faces +X and jumps at 0.2 s unless it has other inputs.
type traversalScene struct{ level, move, expect, inputs, set string }

func traversalScenes() map[string]traversalScene {
	const (
		behind  = `{finally: "grounded && feet.z < 3 && position.x > 130"}`
		aside   = "motion: {path: [[0, 0, 0], [0, 1500, 0]], speed: 300}"
		closer  = "motion: {path: [[0, 0, 0], [-1500, 0, 0]], speed: 150}"
		further = "motion: {path: [[0, 0, 0], [1500, 0, 0]], speed: 150}"
		rising  = "motion: {path: [[0, 0, 0], [0, 0, 900]], speed: 200}"
		run     = "{at: 0, move: [1, 0, 0]}, {at: 0.2, tap: jump}"
	)
	on := func(height float64) string {
		return fmt.Sprintf(`{finally: "grounded && abs(feet.z - %g) < 4"}`, height)
	}
	wall, block := box(100, 130, 0, 100), box(100, 400, 0, 150)
	return map[string]traversalScene{
		"nothing near":               {level: box(200, 230, 0, 100)},
		"a wall behind":              {level: box(-130, -100, 0, 100)},
		"crouched":                   {level: wall, inputs: "{at: 0, hold: crouch}, {at: 0.2, tap: jump}"},
		"no jump":                    {level: wall, inputs: "{at: 0, move: [1, 0, 0]}"},
		"stairs":                     {level: "{stairs: {min: [80, -200, 0], max: [380, 200, 200]}, steps: 10}"},
		"steep stairs":               {level: "{stairs: {min: [60, -200, 0], max: [180, 200, 240]}, steps: 6}"},
		"a ramp":                     {level: "{ramp: {min: [60, -200, 0], max: [300, 200, 200]}}, " + box(300, 600, 0, 200)},
		"a slot under a roof":        {level: block + box(100, 400, 300, 900)},
		"a low roof over a wall":     {level: wall + box(-500, 500, 270, 300)},
		"a roof over the character":  {level: block + box(-200, 60, 220, 240)},
		"a low window":               {level: wall + box(100, 130, 250, 900)},
		"no room behind":             {level: wall + box(180, 300, 0, 900)},
		"a shelf":                    {level: box(100, 125, 0, 150) + box(125, 300, 0, 900)},
		"a top that nobody walks on": {level: box(100, 400, 0, 150, "tag: spikes"), set: "{extends: [third_person, traversal], surfaces: {spikes: {walkable: false}}}"},
		"a tall wall in two pieces":  {level: block + box(100, 400, 150, 900)},

		"a window":                   {level: wall + box(100, 130, 305, 900), move: "hurdle", expect: behind},
		"a ledge under a roof":       {level: block + box(-500, 500, 350, 400), move: "mantle", expect: on(150)},
		"a ledge against a wall":     {level: box(100, 155, 0, 150) + box(155, 300, 0, 900), move: "mantle", expect: on(150)},
		"a fence of rails":           {level: box(100, 105, 30, 40) + box(100, 105, 70, 80) + box(100, 105, 110, 120), move: "hurdle", expect: behind},
		"a table":                    {level: box(100, 300, 75, 80), move: "mantle", expect: on(80)},
		"a cornice":                  {level: box(110, 400, 0, 260) + box(95, 400, 260, 270), move: "mantle", expect: on(270)},
		"a kerb before a wall":       {level: box(70, 100, 0, 20) + wall, move: "hurdle", expect: behind},
		"a ditch before a ledge":     {level: box(-100, 30, 0, 100) + box(120, 400, 0, 200), inputs: "{at: 0, do: {teleport: [0, 0, 198.15]}}, {at: 0.2, tap: jump}", move: "mantle", expect: on(200)},
		"a leaning face":             {level: "{ramp: {min: [80, -200, 0], max: [130, 200, 200]}}, " + box(130, 400, 0, 200), move: "mantle", expect: on(200)},
		"a sloping top":              {level: block + "{ramp: {min: [100, -200, 150], max: [400, 200, 350]}}", move: "mantle", expect: `{finally: "grounded && feet.z > 165"}`},
		"a pitched top":              {level: "{hull: [[100, -200, 0], [150, -200, 0], [100, 200, 0], [150, 200, 0], [100, -200, 90], [150, -200, 90], [100, 200, 90], [150, 200, 90], [125, -200, 110], [125, 200, 110]]}", move: "hurdle", expect: behind},
		"a barrier with a wide foot": {level: "{hull: [[80, -200, 0], [190, -200, 0], [80, 200, 0], [190, 200, 0], [120, -200, 110], [150, -200, 110], [120, 200, 110], [150, 200, 110]]}", move: "hurdle", expect: behind},
		"a boulder":                  {level: "{sphere: {center: [170, 0, 40], radius: 90}}", move: "mantle", expect: `{finally: "grounded && feet.z > 110"}`},
		"a pillar":                   {level: "{cylinder: {min: [90, -100, 0], max: [290, 100, 160]}}", move: "mantle", expect: on(160)},
		"a parapet before a roof":    {level: box(100, 120, 0, 200) + box(120, 600, 0, 150), move: "hurdle", expect: on(150)},
		"uphill to a wall":           {level: "{ramp: {min: [50, -200, 0], max: [250, 200, 90]}}, " + box(250, 600, 0, 220), inputs: "{at: 0, move: [1, 0, 0]}, {at: 0.3, tap: jump}, {at: 0.4, move: [0, 0, 0]}", move: "mantle", expect: on(220)},
		"two walls in a row":         {level: wall + box(330, 360, 0, 100), inputs: run + ", {at: 1.3, tap: jump}", move: "hurdle hurdle", expect: `{finally: "position.x > 800"}`},
		"jump pressed again":         {level: wall, inputs: "{at: 0.2, tap: jump}, {at: 0.5, tap: jump}", move: "hurdle", expect: behind + `, {always: "feet.z < 105"}`},
		"teleported half way":        {level: wall, inputs: "{at: 0.2, tap: jump}, {at: 0.5, do: {teleport: [-900, 0, 100]}}", move: "hurdle", expect: `{finally: "grounded && position.x == -900"}`},
		"thrown half way":            {level: wall, inputs: "{at: 0.2, tap: jump}, {at: 0.4, do: {launch: {velocity: [-900, 0, 0], replace_horizontal: true}}}", move: "hurdle", expect: `{finally: "grounded && position.x < -100"}`},
		"over a dash":                {level: wall, inputs: "{at: 0.1, do: {layer: {type: linear_velocity, velocity: [100, 0, 0], mix: override_velocity, duration: 0.5}}}, {at: 0.2, tap: jump}", move: "hurdle", expect: behind},

		"a block that slides aside":    {level: box(100, 400, 0, 150, aside), move: "mantle", expect: on(150) + `, {at: 2, that: "speed == 0 && abs(position.y - 540) < 16 && abs(position.x - 142) < 1"}`},
		"a block that comes closer":    {level: box(150, 450, 0, 150, closer), move: "mantle", expect: on(150) + `, {at: 2, that: "speed == 0 && abs(position.x + 108) < 1"}`},
		"a block that goes away":       {level: box(60, 360, 0, 150, further), move: "mantle", expect: on(150) + `, {at: 2, that: "speed == 0 && abs(position.x - 402) < 1"}`},
		"a block that rises":           {level: box(100, 400, -900, 100, rising), move: "mantle", expect: `{at: 2, that: "grounded && abs(feet.z - 502) < 1"}`},
		"a block that turns":           {level: "{box: {min: [110, -150, 0], max: [410, 150, 150]}, motion: {spin: 40}}", move: "mantle", expect: on(150) + `, {at: 2, that: "speed == 0 && abs(yaw - 80) < 2.1"}`},
		"a wall that comes closer":     {level: box(150, 180, 0, 100, closer), move: "hurdle", expect: `{finally: "grounded && feet.z < 3 && position.x > -100"}`},
		"a wall on the deck of a boat": {level: box(-300, 600, 0, 20, aside) + box(100, 130, 20, 120, aside), inputs: "{at: 0, do: {teleport: [0, 0, 118.15]}}, {at: 0.2, tap: jump}", move: "hurdle", expect: on(20) + `, {at: 2, that: "speed == 0 && position.x > 170 && abs(position.y - 590) < 26"}`},
		"from a boat to a pier":        {level: box(-300, 90, 0, 20, aside) + box(100, 400, 0, 75), inputs: "{at: 0, do: {teleport: [0, 0, 118.15]}}, {at: 0.2, tap: jump}", move: "mantle", expect: on(75) + `, {finally: "abs(position.y - 60) < 20"}`},

		"animation_sample": {level: wall, set: "animation_sample", move: "hurdle", expect: behind + `, {eventually: "animation_state == 'traversing'"}`},
		"with parkour":     {level: block, set: "{extends: [parkour, animation_sample]}", move: "mantle", expect: on(150)},
		"a box":            {level: wall, set: "{extends: traversal, shape: {box: {length: 60, width: 60, height: 180}}}", move: "hurdle", expect: behind},
		"a mouse": {
			level: box(10, 13, 0, 10), move: "hurdle", expect: `{finally: "grounded && position.x > 17 && feet.z < 1"}`, inputs: "{at: 0.8, tap: jump}",
			set: "{extends: traversal, settings: {capsule_radius: 3, capsule_half_height: 8, crouched_half_height: 4, max_step_height: 4}, define: {traversal_min_height: 5, traversal_max_height: 27, traversal_thin: 6}}",
		},
		"switched off":    {level: wall, set: "{extends: animation_sample, define: {traversal_wanted: false}}"},
		"without hurdles": {level: wall, set: "{extends: [third_person, traversal], transitions: {traversal_hurdle: null}}"},
	}
}

func (c traversalScene) load(t *testing.T, hz float64) *defs.Scenario {
	t.Helper()
	s, err := playtest.Loader("test.yaml", fmt.Sprintf(`
set: %s
tick_rate: %g
duration: 3.5
start: {position: [0, 0, 98.15]}
level: [{box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}}, %s]
inputs: [%s]
expect: [%s]`, cmp.Or(c.set, traversalSet), hz, c.level, cmp.Or(c.inputs, "{at: 0.2, tap: jump}"), cmp.Or(c.expect, `{always: "mode != 'traversing'"}`))).LoadScenario("test.yaml")
	playtest.Must(t, err)
	return s
}

func TestTraversalScenes(t *testing.T) {
	for name, c := range traversalScenes() {
		t.Run(name, func(t *testing.T) {
			for _, hz := range []float64{20, 60, 240} {
				s := c.load(t, hz)
				if scene, _, _ := playScene(t, s, hz); customEvents(scene) != c.move {
					t.Errorf("%g Hz: it does %q, want %q", hz, customEvents(scene), c.move)
				} else if err := playtest.Play(t, s); err != nil {
					t.Errorf("%g Hz: %v", hz, err)
				}
			}
			if c.move != "" && !strings.Contains(c.inputs, "do:") { // with saved moves, what the server does is a correction
				neverCorrected(t, name, c.load(t, 60), len(name))
			}
		})
	}
}

func TestAFenceOfNoThicknessIsHurdled(t *testing.T) {
	scene := movertest.Start(t, loadSet(t, traversalSet), 60, mover.Spawn{Position: mgl64.Vec3{0, 0, 98.15}}, movertest.Floor(), movertest.Profile(100, 0, 100, 120))
	scene.Hold(mover.Jump, true)
	if end := scene.Wait(2); customEvents(scene) != "hurdle" || end.Position().X < 142 {
		t.Errorf("it does %q, and ends at %v", customEvents(scene), end.Position())
	}
}

func TestTraversalDoesNotStartWhereSomeoneStands(t *testing.T) {
	for _, c := range []struct {
		depth float64
		other mgl64.Vec3
	}{{30, mgl64.Vec3{190, 0, 98.15}}, {300, mgl64.Vec3{170, 0, 198.15}}} {
		set := loadSet(t, traversalSet)
		scene := movertest.Start(t, set, 60, mover.Spawn{Position: mgl64.Vec3{0, 0, 98.15}}, movertest.Floor(), movertest.Box(geom.V(100, -500, 0), geom.V(100+c.depth, 500, 100)))
		_, err := scene.Sim.Join(set, mover.Spawn{Position: c.other})
		playtest.Must(t, err)
		scene.Wait(0.1)
		scene.Hold(mover.Jump, true)
		if scene.Wait(0.5); customEvents(scene) != "" {
			t.Errorf("with someone at %v it does a %s", c.other, customEvents(scene))
		}
	}
}

func TestTraversalRollsBack(t *testing.T) {
	movertest.CheckRollback(t, loadSet(t, traversalSet), movertest.Box(geom.V(200, -1400, 0), geom.V(230, 1400, 100)), movertest.Box(geom.V(-600, -1400, 0), geom.V(-300, 1400, 150)))
}

// On real meshes nobody can say which move is right. But each that starts must end where its probe said it would.
func TestTraversalOnRealMeshesEndsWhereItAimed(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED does not name the folder of public files")
	}
	tries := 300
	if os.Getenv("FOOTWORK_LONG") != "" {
		tries *= 50
	}
	set := loadSet(t, `
extends: [third_person, traversal]
vars: {aim: {start: [0, 0, 0]}}
modes:
  traversing:
    on_enter:
      - set: {aim: "active('hurdle') ? traversal_obstacle.behind : active('vault') ? traversal_obstacle.over : traversal_obstacle.top"}
    on_exit: [{emit: {name: missed_by, value: length(feet - aim), point: aim}}]`)
	for _, name := range []string{"dungeon.obj", "nav_test.obj", "playground.glb", "zdm2.glb", "bridges.glb"} {
		level, err := defs.LoadLevel(filepath.Join(shared, "levels", name))
		playtest.Must(t, err)
		w, random, moves := level.NewWorld(), rand.New(rand.NewPCG(1, 2)), map[string]int{}
		var pieces []world.Piece
		var bounds geom.Box
		for _, piece := range w.Pieces(0) {
			pieces, bounds = append(pieces, piece), bounds.Union(piece.Mesh.Bounds())
		}
		var view world.View
		view.Reset(w, 0)
		scene := movertest.Start(t, set, 60, level.Spawn(), pieces...)
		for range tries {
			start, found := randomFloor(&view, bounds, random)
			if !found {
				continue
			}
			playtest.Must(t, scene.Respawn(mover.Spawn{Position: start.MGL(), Yaw: random.Float64() * 360}))
			scene.Hold(mover.Jump, false)
			scene.Wait(0.05)
			scene.Hold(mover.Jump, true)
			if scene.Step(); scene.Mode() != "traversing" {
				continue
			}
			for scene.Mode() == "traversing" {
				scene.Step()
			}
			events := scene.Seen(mover.EventCustom)
			move, end := events[len(events)-2], events[len(events)-1]
			moves[move.Name]++
			if scene.Wait(0.2); end.Value > 1 || move.Name != "vault" && !scene.Grounded() {
				t.Errorf("%s: a %s from %.2f to %.2f misses by %.1f cm, and ends %s", name, move.Name, move.Point, end.Point, end.Value, scene.Mode())
			}
		}
		if t.Log(name, moves); len(moves) == 0 {
			t.Errorf("%s: nothing was traversed", name)
		}
	}
}

// randomFloor drops a capsule somewhere, and returns where it stands if that is near a wall.
func randomFloor(view *world.View, bounds geom.Box, random *rand.Rand) (geom.Vec3, bool) {
	for range 200 {
		size := bounds.Max.Sub(bounds.Min)
		from := bounds.Min.Add(geom.V(size.X*random.Float64(), size.Y*random.Float64(), (size.Z+200)*random.Float64()))
		var hit world.Hit
		shape := world.Capsule{Center: from, Radius: 42, HalfHeight: 96}.Shape()
		if !view.SweepShape(&shape, geom.V(0, 0, -1000), &hit) || hit.Depth > 0 || hit.Normal.Z < 0.8 {
			continue
		}
		shape.Center = from.Add(geom.V(0, 0, 2.15-1000*hit.Fraction))
		wide := world.Capsule{Center: shape.Center.Add(geom.V(0, 0, 80)), Radius: 130}.Shape()
		if len(view.OverlapShape(&shape, nil)) == 0 && len(view.OverlapShape(&wide, nil)) > 0 {
			return shape.Center, true
		}
	}
	return geom.Vec3{}, false
}

func TestTheObstacleProbeMeasuresAWall(t *testing.T) {
	const reads = `{at: 0.1, that: "abs(wall.point.x - 200) + abs(wall.point.z - 120) + abs(wall.height - 120) + abs(wall.distance - 158) + abs(wall.room - 230) < 0.01"},
{at: 0.1, that: "wall.depth == 45 && wall.normal == back && wall.tag == 'brick' && wall.has_back && wall.can_stand && wall.can_cross && wall.floor_behind"},
{at: 0.1, that: "wall.lip.x < 158 && wall.lip.z > 120 && wall.over.x > 287 && wall.top.x == 222.5 && abs(wall.behind.z - 32.15) < 0.01"},
{at: 0.1, that: "!low.hit && low.height == 0 && !wooden.hit"}`
	scene := traversalScene{level: box(200, 245, 0, 120, "tag: brick") + box(245, 900, 0, 30) + box(-500, 500, 350, 400), inputs: "{at: 0}", expect: reads, set: `
  extends: third_person
  probes:
    wall: {toward: forward, reach: 300, obstacle: }
    low: {toward: forward, reach: 300, obstacle: {max_height: 100}}
    wooden: {toward: forward, reach: 300, obstacle: {}, tag: wood}`}
	playtest.Must(t, playtest.Play(t, scene.load(t, 60)))
}

func TestTraversalUnderSidewaysGravity(t *testing.T) {
	scene := traversalScene{
		level:  "{box: {min: [-900, -200, 0], max: [900, -98.15, 2000]}}, {box: {min: [100, -200, 0], max: [400, 50, 2000]}}",
		inputs: "{at: 0, do: [{teleport: [0, 0, 900]}, {set_gravity: [0, -980, 0]}]}, {at: 0.5, tap: jump}",
		expect: `{eventually: "happened('mantle')"}, {finally: "grounded && abs(feet.y - 52.15) < 0.5"}`,
	}
	playtest.Must(t, playtest.Play(t, scene.load(t, 60)))
}

func TestTraversalEndsSafelyWhenTheLevelChangesHalfWay(t *testing.T) {
	const cart = "{name: cart, box: {min: [100, -200, 0], max: [400, 200, 150]}, body: {mass: 5000}}"
	for name, c := range map[string]traversalScene{
		"a heavy body": {level: cart, expect: `{finally: "grounded && feet.z > 150"}`},
		"it is removed": {
			level: cart, inputs: "{at: 0.2, tap: jump}, {at: 0.5, do: {remove_body: cart}}",
			expect: `{eventually: "happened('mantle')"}, {always: "length(velocity) < 1200"}, {finally: "grounded && feet.z < 3 && position.x < 300"}`,
		},
		"a gate drops in the way": {
			level:  box(100, 130, 0, 100) + "{name: gate, box: {min: [105, -200, 900], max: [125, 200, 1400]}, motion: {posed: true}}",
			inputs: "{at: 0.2, tap: jump}, {at: 0.25, do: {move_piece: {name: gate, offset: [0, 0, -800], duration: 0.1}}}",
			expect: `{eventually: "happened('hurdle')"}, {always: "length(velocity) < 1700 && position.x < 64"}, {finally: "grounded && feet.z < 3"}`,
		},
	} {
		if err := playtest.Play(t, c.load(t, 60)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTraversalAllocatesNothing(t *testing.T) {
	sim := mover.NewSim(traversalScene{level: box(100, 130, 0, 100)}.load(t, 60).Level.NewWorld(), mover.Options{})
	hero, err := sim.Join(loadSet(t, traversalSet), mover.Spawn{Position: mgl64.Vec3{0, 0, 98.15}})
	playtest.Must(t, err)
	var start mover.Snapshot
	sim.Save(&start)
	allocations := testing.AllocsPerRun(3, func() {
		playtest.Must(t, sim.Restore(&start))
		for tick := range 90 {
			hero.Hold(mover.Jump, tick == 5)
			playtest.Must(t, sim.Advance(mover.Second/60))
		}
	})
	if allocations > 0 || hero.Position().X() < 170 {
		t.Errorf("it allocates %g times, and ends at %v", allocations, hero.Position())
	}
}
