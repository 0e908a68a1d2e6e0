# An arena shooter in the manner of Quake: air strafing and bunny hopping.
#
# Hold jump to hop. In the air, hold only a sideways key and turn the view the same way:
# every hop is faster than the last.
version: 1
extends: cmc

settings:
  max_walk_speed: 800
  max_walk_speed_crouched: 350
  gravity_scale: 2
  jump_z_velocity: 675
  use_controller_rotation_yaw: true
  can_walk_off_ledges_when_crouching: true

define:
  wish: "normalize(flatten(input.move))"
  wish_speed: "length(flatten(input.move)) * (crouched ? settings.max_walk_speed_crouched : settings.max_walk_speed)"
  push: "10 * wish_speed * dt"
  # Stands for dt on the ground, so that shorter steps add up to what those at 60 Hz do.
  ground_dt: "(1 - pow(0.9, 60 * dt)) / 6"
  # Friction takes a share of the speed, and no less than it would take of 250, so that stops are quick.
  # It lets a push that is too weak for it creep, as along a wall.
  ground_drag: "min(6 * ground.friction * max(speed, 250), wish_speed > 0 ? 60 * speed : 1e9)"
  after_friction: "approach(flatten(velocity), vec(0, 0, 0), ground_drag * ground_dt)"
  air_speed: 75

modifiers:
  crouch_walking: null

modes:
  # Both modes limit only the part of the velocity that lies along the input. Pushing across the
  # velocity is never limited, and always lengthens it a little. That is all there is to air strafing.
  walking:
    type: scripted
    moves_by: ground
    velocity: "after_friction + wish * clamp(wish_speed - dot(after_friction, wish), 0, 10 * wish_speed * ground_dt) + up * max(vertical_speed, 0)"
    settings: {max_simulation_time_step: 0.017}     # a wall cuts the push once a step, so steps are short
    facing: look
  falling:
    type: scripted
    moves_by: air
    velocity: "velocity + wish * clamp(min(wish_speed, air_speed) - dot(velocity, wish), 0, push)"
    gravity: true
    facing: look
    on_land: walking
  sliding: null

transitions:
  start_slide: null
  end_slide: null
  # A scripted mode does only what it says, so water needs a rule.
  start_swimming: {from: [walking, falling], to: swimming, when: "in_water"}

actions:
  # Rules are tried again as soon as the character lands, so a held button jumps before friction
  # has had any time. Write `pressed.jump` to make players time each hop.
  jump:
    when: "input.jump && grounded"
