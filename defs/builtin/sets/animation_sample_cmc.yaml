# The CMC pawn of Unreal's Game Animation Sample: the same controls as `animation_sample`, with
# speeds that depend on the direction of travel. It has no slide.
version: 1
extends: [cmc, animation_sample/controls]

define:
  # Each is the speed forwards, sideways and backwards.
  speeds: >-
    crouched ? vec(225, 200, 180) : gait == 'walk' ? vec(200, 180, 150) :
    gait == 'run' ? vec(500, 350, 300) : vec(700, 700, 700)
  # The angle between facing and moving. A character that turns to its movement goes forwards.
  strafe_angle: "input.aim || strafing ? angle(forward, flatten(input.move)) : 0"
  directed_speed: >-
    strafe_angle < 90 ? remap(strafe_angle, 45, 80, speeds.x, speeds.y) : remap(strafe_angle, 100, 135, speeds.y, speeds.z)
  animation_state: "mode == 'walking' ? 'on_ground' : mode == 'flying' ? 'traversing' : mode == 'swimming' ? 'swimming' : 'in_air'"

settings:
  # A setting may be a formula. It is worked out afresh before every move.
  max_walk_speed: directed_speed
  max_walk_speed_crouched: directed_speed
  min_analog_walk_speed: directed_speed     # the stick chooses the gait, not the speed within it

  # The speeds above are the sample's. These figures, and the angles of the blend, only suit them.
  max_acceleration: "gait == 'sprint' ? remap(speed, 300, 700, 800, 300) : 800"
  braking_deceleration_walking: "stick > 0 ? 500 : 2000"
  ground_friction: "gait == 'sprint' ? remap(speed, 0, 500, 5, 3) : 5"
  braking_friction_factor: 0
  air_control: 0.25

modifiers:
  crouch_walking: null

modes:
  sliding: null

transitions:
  start_slide: null
  end_slide: null
