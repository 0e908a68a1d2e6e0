# What both pawns of Unreal's Game Animation Sample share: buttons, gaits and rotation modes.
# Game code reads `gait` and `rotation_mode` to choose animations and cameras.
version: 1

buttons:
  walk: {toggle: true}
  crouch: {toggle: true}
  strafe: {toggle: true}
  aim: {}

vars:                           # for the game to set; either one makes the character strafe
  first_person: {start: false}
  near_target: {start: false}

define:
  stick: "length(flatten(input.move))"
  strafing: "input.strafe || first_person || near_target"
  rotation_mode: "input.aim ? 'aim' : strafing ? 'strafe' : 'orient_to_movement'"
  can_sprint: "!input.aim && (!strafing || angle(flatten(input.move), flatten(look)) < 50)"
  wanted_gait: "input.sprint && can_sprint ? 'sprint' : input.walk || stick > 0 && stick < 0.7 ? 'walk' : 'run'"
  gait: wanted_gait

settings:
  orient_rotation_to_movement: true
  max_step_height: 30
  perch_radius_threshold: 20
  crouched_half_height: 60
  can_walk_off_ledges_when_crouching: true
  jump_z_velocity: 500

modifiers:
  facing_the_camera:
    while: "input.aim || strafing"
    settings: {orient_rotation_to_movement: false, use_controller_desired_rotation: true}
