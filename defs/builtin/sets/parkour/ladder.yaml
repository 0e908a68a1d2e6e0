# Ladder: push into a volume tagged `ladder` to climb, pull back to go down, and jump to let go.
#
# The volume's forward points at the wall. It should be about 60 cm deep, and reach a capsule's
# half-height above the top, so that the feet clear the edge.
version: 1

define:
  ladder_speed: 280
  ladder_in: "volume('ladder').forward"
  ladder_push: "dot(input.move, ladder_in)"     # 1 is up and -1 is down

probes:
  ladder_foot: {toward: down, reach: 6}

modes:
  climbing:
    type: scripted
    moves_by: free
    moves_with: ladder
    # Leaning on the wall is what carries the character over the top.
    velocity: "up * ladder_push * ladder_speed + ladder_in * 150 + flatten(flatten(input.move, ladder_in)) * 100"
    facing: ladder_in
    turn_rate: 900
    on_enter: [{reset_jumps: {used: 1}}]

transitions:
  grab_ladder:
    from: [walking, falling]
    to: climbing
    priority: 2                 # before a mantle
    when: "in_volume('ladder') && ladder_push > 0.5 && since('climbing') > 0.35"
  jump_off_ladder:
    from: climbing
    to: falling
    when: "pressed.jump"
    do:
      - launch: {velocity: "-ladder_in * 400 + up * settings.jump_z_velocity * 0.8", replace_horizontal: true, replace_vertical: true}
  leave_ladder:
    from: climbing
    to: falling
    when: "!in_volume('ladder') || ladder_push < 0 && ladder_foot.walkable"
