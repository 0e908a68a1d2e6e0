version: 1
extends: cmc                  # a built-in set, a path, or a list of them, so that abilities can be shared as files

settings:                     # shared by all modes
  max_walk_speed: 500
  jump_z_velocity: 700

buttons:                      # besides jump, crouch, sprint and walk
  dash: {buffer: 0.1}         # a press waits this long to be used; or {toggle: true}

vars:                         # numbers, vectors or booleans in the state: predicted, rolled back and recorded
  stamina: {start: 100, min: 0, max: 100, per_second: "active('sprinting') ? -20 : 10"}

define:                       # named formulas, also readable from Go and in traces
  tired: "stamina < 30"

probes:                       # world queries, made only when something reads them
  wall: {toward: forward, reach: 20}

modifiers:
  sprinting:
    while: "input.sprint && stamina > 0"
    settings: {max_walk_speed: 900}
  slowed: {duration: 3, multiply: {max_walk_speed: 0.5}}

modes:                        # the registry: a name, a type and that type's parameters
  gliding:
    type: scripted
    moves_by: air
    velocity: "approach(velocity, forward * 700 - up * 150, 1200 * dt)"
    on_land: walking

transitions:
  open_glider: {from: falling, to: gliding, when: "pressed.jump && vertical_speed < 0"}
  close_glider: {from: gliding, to: falling, when: "!input.jump || wall.hit"}

actions:                      # rules with no change of mode
  dash:
    when: "pressed.dash && !tired"
    cooldown: 1
    do:
      - set: {stamina: "stamina - 30"}
      - layer: {type: linear_velocity, velocity: "forward * 1500", duration: 0.2, mix: override_velocity}
  knockback:                  # no `when`: triggered by name, from Go or a scenario
    params: {push: [0, 0, 0]}
    do: [{launch: {velocity: push}}, {modifier: slowed}]
