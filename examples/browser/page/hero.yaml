# The sample's character. The gait goes to the other players too, so they see it push.
version: 1
extends: third_person

settings:
  capsule_radius: 36
  capsule_half_height: 90
  max_walk_speed: 450
  max_walk_speed_crouched: 150
  max_swim_speed: 220
  gravity_scale: 1.5
  jump_z_velocity: 600
  coyote_time: 0.1
  buoyancy: 1.3

probes:
  in_the_way: {shape: ray, toward: "flatten(input.move)", reach: 60}

define:
  pushing: "grounded && length(input.move) > 0 && in_the_way.hit && in_the_way.tag == 'heavy'"
  gait: "pushing ? 'push' : input.sprint ? 'sprint' : 'run'"

modifiers:
  sprinting: {while: "input.sprint && !pushing", settings: {max_walk_speed: 720}}
  leaning_in: {while: pushing, settings: {max_walk_speed: 90}}
