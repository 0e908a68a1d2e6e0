# Dash: a burst of 300 cm the way that the stick points, on the ground or in the air, paid for
# with stamina.
version: 1

buttons:
  dash: {buffer: 0.1}

vars:
  # A variable is part of the state, so it is predicted and rolled back with the position.
  stamina: {start: 100, min: 0, max: 100, per_second: "grounded ? 25 : 0"}

define:
  dash_cost: 35
  dash_speed: 1650

actions:
  dash:
    from: [walking, falling]
    when: "pressed.dash && stamina >= dash_cost"
    cooldown: 0.4
    do:
      - set: {stamina: "stamina - dash_cost"}
      - face: "input.move"        # with no input, the facing stays
      - layer:
          type: linear_velocity
          velocity: "forward * dash_speed"    # read once, so the dash goes straight
          duration: 0.18
          mix: override_velocity              # gravity too is replaced
          finish: clamp                       # come out of it at a run
          finish_speed: "settings.max_walk_speed"
      - emit: dash
