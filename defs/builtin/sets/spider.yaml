# Walks on whatever it touches: hold forward to go over floor, wall and ceiling. Jump to let go.
version: 1
extends: cmc

shape: {sphere: {radius: 40}}

vars:
  stick: [0, 0, 0]      # as it last was
  heading: 0            # a yaw, which tips along with gravity, so a stick that is held keeps its meaning

define:
  way: "rotate(forward, heading - yaw)"
  towards_floor: "ground.point - (position - up * ground.distance)"

settings:
  max_walk_speed: 350
  max_step_height: 15
  air_control: 0.3
  can_crouch: false

probes:
  wall: {toward: way, reach: 2}

modes:
  walking:
    type: scripted
    moves_by: ground
    velocity: "way * length(stick) * settings.max_walk_speed"
    facing: way
    turn_rate: 720

transitions:
  start_swimming: {from: walking, to: swimming, when: in_water}

actions:
  steer:
    when: "length(input.move - stick) > 0"
    do: [{set: {stick: input.move, heading: "yaw + atan2(dot(input.move, left), dot(input.move, forward))"}}]
  # These two come after the jump, which needs the floor that they let go of.
  climb_wall:
    priority: -1
    when: "grounded && length(stick) > 0 && wall.hit && !wall.walkable"
    do: [{set_gravity: "normalize(wall.point - (position + way * wall.distance)) * 980"}]
  follow_floor:
    priority: -1
    when: "grounded && angle(towards_floor, down) > 1"
    do: [{set_gravity: "normalize(towards_floor) * 980"}]
  fall_down:
    from: [falling, swimming, flying]
    when: "time_in_mode > 0.2 && up.z < 1"
    do: [{set_gravity: [0, 0, -980]}]
