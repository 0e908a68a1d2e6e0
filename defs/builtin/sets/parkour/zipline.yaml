# Zipline: jump up to a line tagged `zipline` to ride it to its last point. Jump or crouch to let go.
version: 1

define:
  zipline_speed: 1300
  zipline_grip: "position + up * (half_height + 15)"

probes:
  zipline: {nearest: zipline, start: zipline_grip, reach: 80}

modes:
  ziplining:
    type: scripted
    moves_by: air
    moves_with: zipline
    # Gather speed along the line, and close the gap between it and the hands.
    velocity: >-
      zipline.direction * approach(max(dot(velocity, zipline.direction), 250), zipline_speed, 800 * dt)
      + flatten(zipline.point - zipline_grip, zipline.direction) * min(12, 1 / dt)
    facing: zipline.direction
    turn_rate: 720
    on_land: walking
    on_enter: [{reset_jumps: {used: 1}}]

transitions:
  grab_zipline:
    from: falling
    to: ziplining
    when: "since('ziplining') > 0.6 && zipline.remaining > 150"     # a miss has nothing remaining
  jump_off_zipline:
    from: ziplining
    to: falling
    when: "pressed.jump"
    do: [{jump_impulse: {}}]
  leave_zipline:
    from: ziplining
    to: falling
    when: "input.crouch || zipline.remaining < 30"
