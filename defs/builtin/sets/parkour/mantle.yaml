# Ledge mantle: push towards a wall in the air, and climb onto it if its top is within reach.
version: 1

define:
  mantle_reach: 165             # the highest ledge, above the feet
  mantle_pace: "dot(velocity - wall_ahead.velocity, up)"     # past the wall, which may be moving
  mantle_in: "-normalize(flatten(wall_ahead.normal))"
  mantle_depth: "wall_ahead.distance + radius * 1.6"
  mantle_rise: "mantle_above.hit ? mantle_above.distance - 1 : mantle_reach"

# Once there is a wall, three sweeps of the capsule try the way: up, over and down. Each starts
# where the last ended, so the spot that they find is sure to have room.
probes:
  wall_ahead: {toward: "flatten(input.move)", reach: 30}    # parkour/wall_run shares it
  mantle_above: {toward: up, reach: mantle_reach}
  mantle_over: {start: "position + up * mantle_rise", toward: mantle_in, reach: mantle_depth}
  mantle_top: {start: "position + up * mantle_rise + mantle_in * mantle_depth", toward: down, reach: "mantle_rise - 20"}

modes:
  mantling: {type: scripted, moves_by: free, velocity: [0, 0, 0]}     # the layered move does the moving

transitions:
  start_mantle:
    from: falling
    to: mantling
    priority: 1                 # before a wall run
    when: >-
      wall_ahead.hit && !wall_ahead.walkable && mantle_pace < 300 && mantle_pace > -900
      && dot(normalize(input.move), mantle_in) > 0.7 && !mantle_over.hit && mantle_top.walkable
    do:
      - face: mantle_in
      - layer:
          type: move_to
          name: mantle
          priority: 1           # over a dash that is still running
          # If the ledge is part of a moving platform, the target moves with it.
          target: "position + mantle_in * mantle_depth + up * (mantle_rise - mantle_top.distance + 3)"
          duration: "remap(mantle_rise - mantle_top.distance, 20, 165, 0.2, 0.45)"
          path:                 # hang back and rise first, then go over
            - {at: 0, offset: [0, 0, 0]}
            - {at: 0.6, offset: [-25, 0, 25]}
            - {at: 1, offset: [0, 0, 0]}
          finish: set
          finish_velocity: "forward * 250"
      - emit: mantle
  end_mantle:
    from: mantling
    to: falling
    when: "!active('mantle')"
