# Free running: every ability in the parkour folder, on a livelier body than the CMC's.
#
# To take only some, name them yourself:
#
#   extends: [cmc, parkour/dash, parkour/wall_run]
version: 1
extends:
  - cmc
  - parkour/coyote_time
  - parkour/jump_buffer
  - parkour/double_jump
  - parkour/dash
  - parkour/glide
  - parkour/wall_jump
  - parkour/wall_run
  - parkour/mantle
  - parkour/ladder
  - parkour/zipline
  - parkour/jump_pad

settings:
  max_walk_speed: 650
  max_acceleration: 4000
  orient_rotation_to_movement: true
  rotation_rate: 720
  can_walk_off_ledges_when_crouching: true

  # A jump of 130 cm that is over in 0.8 s. Heavier gravity with a faster start feels
  # crisp; the CMC's own jump is lower and yet takes longer.
  gravity_scale: 1.6
  jump_z_velocity: 640
  jump_cut_multiplier: 0.75     # let go early for a lower one
  air_control: 0.35

modifiers:
  sprinting:
    while: "input.sprint"
    settings: {max_walk_speed: 900}

surfaces:
  ice: {friction: 0.04}
