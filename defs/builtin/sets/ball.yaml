# A ball that the stick pushes. It rolls down slopes, coasts, and flies off ramps.
version: 1
extends: cmc

shape: {sphere: {radius: 40}}

define:
  push: "flatten(input.move) * settings.max_acceleration"
  drag: "settings.max_acceleration / settings.max_walk_speed"       # so that a full push ends at the top speed
  rolling: "cross(up, velocity) / radius * 57.2958"

settings:
  max_walk_speed: 1200
  max_acceleration: 900
  air_control: 0.3
  jump_z_velocity: 500
  max_step_height: 20
  can_crouch: false
  launch_off_ramps: true
  tilt_rate: 0      # it does not right itself

modes:
  walking:
    type: scripted
    moves_by: ground
    velocity: "approach(velocity + (push - velocity * drag) * dt, vec(0, 0, 0), length(input.move) > 0 ? 0 : 60 * dt)"
    gravity: true
    spin: rolling
  falling:
    type: scripted
    velocity: "velocity + (push - flatten(velocity) * drag) * settings.air_control * dt"
    gravity: true
    spin: rolling
    on_land: walking

transitions:
  start_swimming: {from: [walking, falling], to: swimming, when: in_water}
