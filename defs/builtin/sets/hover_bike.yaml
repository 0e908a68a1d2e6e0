# A fast bike that drifts, lies along the ground, leans into turns and flies off ramps.
version: 1
extends: cmc

shape: {box: {length: 180, width: 70, height: 80}}

vars:
  # It follows the turn with a lag, so that a bump against a wall does not rock the bike.
  bank: {per_second: "(dot(input.move - normalize(flatten(velocity)), right) * remap(speed, 400, 1200, 0, 40) - bank) * 5", min: -25, max: 25}

settings:
  max_walk_speed: "input.sprint ? 2200 : 1500"
  max_acceleration: 1400
  ground_friction: 2
  braking_friction_factor: 0.3
  braking_deceleration_walking: 600
  air_control: 0.3
  max_step_height: 35
  can_crouch: false
  launch_off_ramps: true
  orient_rotation_to_movement: true
  rotation_rate: 160
  align_to_floor: true
  lean_roll: bank
  tilt_rate: 120

modes:
  falling:
    settings: {lean_pitch: "atan2(vertical_speed, max(speed, 800)) * remap(speed, 200, 600, 0, 0.5)"}      # the nose follows the arc
