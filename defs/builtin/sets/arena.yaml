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
  # Friction takes a share of the speed, and no less than it would take of 250, so that stops are quick.
  after_friction: "approach(flatten(velocity), vec(0, 0, 0), 6 * ground.friction * max(speed, 250) * dt)"
  air_speed: 75

modes:
  # Both modes limit only the part of the velocity that lies along the input. Pushing across the
  # velocity is never limited, and always lengthens it a little. That is all there is to air strafing.
  walking:
    type: scripted
    moves_by: ground
    velocity: "after_friction + wish * clamp(wish_speed - dot(after_friction, wish), 0, push) + up * max(vertical_speed, 0)"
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
