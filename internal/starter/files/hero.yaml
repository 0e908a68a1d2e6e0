# yaml-language-server: $schema=footwork.schema.json
#
# A movement set. Lengths are in centimetres, times in seconds and angles in degrees.
#   footwork play hero.yaml       feel it; saving this file applies it at once
#   footwork compare hero.yaml    measure it beside the cmc set
version: 1

# Start from Unreal's Character Movement Component: walking, falling, swimming, flying,
# crouching and sliding. A list adds abilities, as in [cmc, parkour/double_jump].
extends: cmc

# Unreal's own spellings, such as MaxWalkSpeed, work too.
settings:
  max_walk_speed: 500
  jump_z_velocity: 600              # a jump is speed² / 1960 high: 184 cm
  air_control: 0.35                 # the share of ground acceleration that is left in the air
  coyote_time: 0.1                  # a jump still counts this long after leaving a ledge
  orient_rotation_to_movement: true

# A modifier changes settings for as long as a formula holds.
modifiers:
  sprinting:
    while: "input.sprint"
    settings: {max_walk_speed: 800}
