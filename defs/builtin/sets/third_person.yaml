# The character of Unreal's third-person C++ template: the CMC with the template's figures.
version: 1
extends: cmc

settings:
  capsule_radius: 42
  capsule_half_height: 96
  max_walk_speed: 500
  min_analog_walk_speed: 20
  braking_deceleration_walking: 2000
  braking_deceleration_falling: 1500
  jump_z_velocity: 700        # 500 in newer versions of the template
  air_control: 0.35
  orient_rotation_to_movement: true
  rotation_rate: 500
