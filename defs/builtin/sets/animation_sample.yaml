# The Mover pawn of Unreal's Game Animation Sample: three gaits, three rotation modes, a slide,
# cover, traversal, a ragdoll and debug flying. The slide is the one that `cmc` has: sprint, then crouch.
version: 1
extends: [cmc, animation_sample/controls, ragdoll, traversal]

buttons:
  cover: {}
  fly: {}

vars:
  cover_normal: {start: [0, 0, 0]}

settings:
  max_walk_speed: 375           # the limit of air control; on the ground the gait decides
  max_acceleration: 4000
  air_control: 0.5
  max_fly_speed: 1000
  braking_deceleration_flying: 4000
  rotation_rate: 500

define:
  # In cover the gait is a walk, but for a crouch or a cover run.
  gait: "mode != 'cover' ? wanted_gait : input.sprint ? 'sprint' : crouched ? 'run' : 'walk'"
  gait_speed: "crouched ? 165 : gait == 'walk' ? 165 : gait == 'run' ? 375 : 585"

  # The map from modes to the states of an animation graph.
  animation_state: >-
    mode == 'walking' || mode == 'cover' ? 'on_ground' : mode == 'sliding' ? 'sliding' :
    mode == 'flying' || mode == 'traversing' ? 'traversing' : mode == 'swimming' ? 'swimming' : 'in_air'

  cover_speed: "crouched ? 165 : gait == 'walk' ? 150 : 250"
  cover_rate: "cover_push == 0 ? 1000 * ground.friction : 1000"
  cover_side: "cross(up, cover_normal)"
  cover_push: "abs(dot(input.move, cover_side)) > 0.3 ? sign(dot(input.move, cover_side)) : 0"

probes:
  # Rays at knee height, so that low cover counts and a kerb does not.
  cover_near: {shape: ray, start: "feet + up * 60", toward: "stick > 0 ? flatten(input.move) : forward", reach: 160}
  cover_behind: {shape: ray, start: "feet + up * 60", toward: "-cover_normal", reach: 170}
  cover_goes_on: {shape: ray, start: "feet + up * 60 + cover_side * cover_push * 45", toward: "-cover_normal", reach: 170}

modes:
  walking:
    type: smooth_walking
    # The stick chooses the gait, and then a light push is as fast as a full one.
    speed: "gait_speed / max(stick, 0.1)"
    acceleration: "gait == 'walk' ? 500 : gait == 'run' ? 800 : 300"
    deceleration: "stick > 0 ? 300 : 1000"      # changing down a gait, or stopping
    turning_strength: "gait == 'sprint' ? 4 : 8"
    facing_smoothing_time: "stick == 0 ? 0.2 : gait == 'sprint' ? 0.8 : 0.4"
    double_facing_spring: false

  cover:
    type: scripted
    moves_by: ground
    # Along the wall as far as it goes, and up against it.
    velocity: >-
      cover_side * approach(dot(velocity, cover_side), cover_goes_on.hit ? cover_push * cover_speed : 0, cover_rate * dt)
      - cover_normal * clamp((cover_behind.distance - radius - 4) * 10, 0, 375)
    facing: "input.aim ? look : cover_side * cover_push"
    turn_rate: 500

transitions:
  take_cover:
    from: walking
    to: cover
    priority: 1                 # before a slide
    when: "pressed.cover && cover_near.hit && abs(dot(cover_near.normal, up)) < 0.3"
    do: [{set: {cover_normal: "normalize(flatten(cover_near.normal))"}}]
  leave_cover:
    from: cover
    to: walking
    when: "pressed.cover || dot(input.move, cover_normal) > 0.8 || !cover_behind.hit"

  start_flying: {to: flying, when: "pressed.fly"}
  stop_flying: {from: flying, to: falling, when: "pressed.fly"}
