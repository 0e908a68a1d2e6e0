# A long body with a turning circle. It goes where its head points, and the stick turns the head.
# Pull back to rein in, and then to back out of a dead end.
version: 1
extends: cmc

shape: {box: {length: 220, width: 80, height: 160}}

define:
  turning_radius: 400
  ahead: "dot(normalize(flatten(input.move)), forward)"
  wanted_speed: "length(flatten(input.move)) * (ahead < -0.7 ? -150 : settings.max_walk_speed * remap(ahead, -0.7, 0.9, 0.3, 1))"

settings:
  max_walk_speed: "input.sprint ? 1200 : 700"
  max_acceleration: 900
  jump_z_velocity: 520
  can_crouch: false
  align_to_floor: true
  tilt_rate: 90
  orient_rotation_to_movement: true
  rotation_rate: "max(57.3 * speed / turning_radius, 45)"     # it shuffles round slowly on the spot

modes:
  walking:
    type: scripted
    moves_by: ground
    velocity: "forward * approach(dot(velocity, forward), wanted_speed, settings.max_acceleration * dt) + up * max(vertical_speed, 0)"
    facing: input.move
    turn_rate: settings.rotation_rate

transitions:
  start_swimming: {from: walking, to: swimming, when: in_water}
