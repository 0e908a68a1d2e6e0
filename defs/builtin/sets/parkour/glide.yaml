# Glide: hold jump while falling from a height. Steer with the stick, and let go to drop.
version: 1

define:
  glide_speed: 750
  glide_sink: 170

probes:
  glide_clearance: {shape: ray, toward: down, reach: 500}

modes:
  gliding:
    type: scripted
    moves_by: air
    # A scripted mode has no gravity unless it asks, so this is the whole of its motion.
    velocity: >-
      approach(flatten(velocity), forward * glide_speed, 1400 * dt)
      + up * approach(vertical_speed, -glide_sink, 3000 * dt)
    facing: "input.move"
    turn_rate: 160
    on_land: walking

transitions:
  open_glider:
    from: falling
    to: gliding
    # A fresh press is left for a double jump or a wall jump. The probe comes last, so that
    # it is asked only when all the rest holds.
    when: "input.jump && vertical_speed < -150 && !pressed.jump && !glide_clearance.hit"
  close_glider:
    from: gliding
    to: falling
    when: "!input.jump || in_water"
