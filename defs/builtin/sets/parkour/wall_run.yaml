# Wall run: jump at a wall at a shallow angle, and keep pushing along it. Jump to kick off.
version: 1

vars:
  wall_normal: {start: [0, 0, 0]}     # of the wall that is being run on, or was last

probes:
  wall_ahead: {toward: "flatten(input.move)", reach: 30}    # parkour/mantle shares it
  wall_beside: {toward: "-wall_normal", reach: 30}

define:
  wall_run_speed: 750
  wall_run_time: 1.5
  past_wall: "velocity - wall_ahead.velocity"     # the wall may be moving
  along_wall: "normalize(flatten(flatten(velocity, wall_normal)))"

modes:
  wall_running:
    type: scripted
    moves_by: air
    moves_with: wall_beside
    # Along the wall, a little into it, and in a shallow arc under light gravity.
    velocity: >-
      along_wall * approach(dot(velocity, along_wall), wall_run_speed, 900 * dt)
      - wall_normal * 100 + up * (vertical_speed - 380 * dt)
    facing: along_wall
    turn_rate: 900
    on_land: walking
    on_enter:
      - apply_velocity: "flatten(velocity) + up * clamp(vertical_speed, 200, 300)"
      - reset_jumps: {used: 1}

transitions:
  start_wall_run:
    from: falling
    to: wall_running
    # In order: a wall; an upright one; not plunging past it; fast along it and pushing
    # that way; and not the wall just left, unless the ground has been touched since.
    when: >-
      !crouched && wall_ahead.hit && abs(dot(wall_ahead.normal, up)) < 0.25
      && dot(past_wall, up) > -700 && dot(past_wall, up) < 350
      && length(flatten(flatten(past_wall, wall_ahead.normal))) > 350
      && dot(flatten(input.move, wall_ahead.normal), normalize(flatten(past_wall))) > 0.5
      && (since_grounded < since('wall_running') || dot(wall_ahead.normal, wall_normal) < 0.7)
    do:
      - set: {wall_normal: "normalize(flatten(wall_ahead.normal))"}
  leap_from_wall:
    from: wall_running
    to: falling
    when: "pressed.jump"
    do:
      - launch: {velocity: "wall_normal * 480 + up * settings.jump_z_velocity", replace_vertical: true}
      - emit: wall_jump
  end_wall_run:
    from: wall_running
    to: falling
    when: >-
      time_in_mode > wall_run_time || speed < 250 || crouched
      || dot(input.move, along_wall) < 0.2 || !wall_beside.hit

actions:
  follow_wall:                  # round a bend
    from: wall_running
    when: "abs(dot(wall_beside.normal, up)) < 0.25 && dot(wall_beside.normal, wall_normal) > 0.8"
    do:
      - set: {wall_normal: "normalize(flatten(wall_beside.normal))"}
