# A free camera with no body, which passes through everything. Jump rises, crouch sinks and sprint hurries.
version: 1

shape: none

define:
  wish: "clamp(input.move + up * ((input.jump ? 1 : 0) - (input.crouch ? 1 : 0)), 0, 1)"

settings:
  max_fly_speed: "input.sprint ? 3000 : 1200"
  max_acceleration: 8000

modes:
  flying:
    type: scripted
    moves_by: noclip
    velocity: "approach(velocity, wish * settings.max_fly_speed, settings.max_acceleration * dt)"
    facing: look
