package defs_test

import "testing"

func TestASlideNeedsARun(t *testing.T) {
	const (
		ledge   = "{box: {min: [-500, -500, 0], max: [400, 500, 150]}}"
		onLedge = "{at: 0, do: {teleport: [0, 0, 240.15]}}, "
		sneak   = onLedge + "{at: 0.1, hold: crouch}, {at: 0.5, move: [1, 0, 0]}"
		never   = `{always: "mode != 'sliding'"}, {finally: "grounded && feet.z < 5"}`
		slides  = `{eventually: "mode == 'sliding'"}`
		belt    = "actions: {belt: {when: grounded, do: [{layer: {type: linear_velocity, velocity: [400, 0, 0]}}]}}"
	)
	playScenes(t,
		scene{"crouched off a ledge", "extends: parkour", ledge, sneak, never},
		scene{"fast and crouched off a ledge", "settings: {max_walk_speed_crouched: 500, can_walk_off_ledges_when_crouching: true}", ledge, sneak, never},
		scene{"crouching in the air", "extends: parkour", ledge, onLedge + walkOn + ", {at: 0.95, hold: crouch}", slides + `, {at: 0.95, that: "!grounded"}`},
		scene{"still on a conveyor", belt, "", "{at: 1, hold: crouch}", never},
		scene{"running on a conveyor", belt, "", walkOn + ", {at: 0.5, hold: crouch}", slides + `, {finally: "mode == 'walking'"}`},
	)
}

func TestSmoothWalkingKeepsAVelocityThatIsSet(t *testing.T) {
	const set, dash = "extends: animation_sample", "{at: 0, do: {layer: {type: linear_velocity, duration: 0.15, "
	stop := func(effect string) string { return walkOn + ", {at: 0.3, move: [0, 0, 0], do: {" + effect + "}}" }
	playScenes(t,
		scene{"finish: set", set, "", dash + "velocity: [4000, 0, 0], mix: override_velocity, finish: set}}}", `{finally: "abs(position.x - 600) < 0.01"}`},
		scene{"finish: set, added", set, "", dash + "velocity: [4000, 0, 0], finish: set}}}", `{finally: "abs(position.x - 600) < 0.01"}`},
		scene{"finish: keep", set, "", dash + "velocity: [1000, 0, 0], mix: override_all}}}", `{at: 0.65, that: "abs(speed - 585) < 20"}, {finally: "speed == 0"}`},
		scene{"teleport", set, "", stop("teleport: {position: [0, 0, 90.15], velocity: [0, 0, 0]}"), `{finally: "position.x == 0"}`},
		scene{"apply_velocity", set, "", stop("apply_velocity: [0, 0, 0]"), `{always: "speed == 0", after: 0.4}`},
		scene{"nudges", set + "\nactions: {a: {when: 'true', do: {launch: 'left * 10 * dt'}}}", "", walkOn, `{always: "speed > 370", after: 1}`},
	)
}

func TestArenaWalksAlikeAtAnyRate(t *testing.T) {
	const set = "extends: arena"
	playScenes(t,
		scene{"along a wall", set, "{box: {min: [100, -3000, 0], max: [400, 3000, 400]}}", "{at: 0, move: [0.985, 0.174, 0]}", `{finally: "abs(speed - 23.2) < 0.1 && abs(position.y - 139) < 2"}`},
		scene{"stopping", set, "", "{at: 0, do: {apply_velocity: [800, 0, 0]}}", `{finally: "speed == 0 && abs(position.x - 107.5) < 1"}`},
		scene{"a light stick", set, "", "{at: 0, move: [0.2, 0, 0]}", `{at: 2, that: "abs(position.x - 228) < 2"}`},
	)
}

func TestAJumpPadThrowsWhoeverIsOnFoot(t *testing.T) {
	const pad, thrown = "{volume: {min: [500, -99, -10], max: [600, 99, 0]}, tag: jump_pad}", `{eventually: "feet.z > 1145"}`
	playScenes(t,
		scene{"sliding", "extends: parkour", pad, walkOn + ", {at: 0.5, hold: crouch}", thrown + `, {at: 0.7, that: "mode == 'sliding'"}`},
		scene{"nav walking", "extends: [crowd, parkour/jump_pad]", pad + ", {navmesh: auto}", walkOn, thrown + `, {at: 0.7, that: "mode == 'nav_walking'"}`},
	)
}
