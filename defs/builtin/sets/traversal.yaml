# Traversal: a jump towards an obstacle becomes a hurdle, a vault or a mantle.
#
#   extends: [third_person, traversal]
#
# To play your own clip, replace the `do` of its transition, and keep the move's name.
version: 1
extends: cmc

vars:
  traversal_entry_speed: {start: 0}

define:
  traversal_min_height: 50
  traversal_max_height: 275
  traversal_thin: 60            # an obstacle up to this deep is crossed, and a deeper one is climbed onto
  traversal_max_angle: 61       # from head-on
  traversal_max_reach: 200      # the widest gap from which it starts, at a run
  traversal_reach: "remap(speed, 0, 500, min(90, traversal_max_reach), traversal_max_reach)"
  traversal_toward: "length(flatten(input.move)) > 0.1 ? flatten(input.move) : forward"

  traversal_wanted: >-
    pressed.jump && grounded && !crouched && traversal_obstacle.hit && traversal_obstacle.distance <= traversal_reach
    && angle(traversal_toward, -traversal_obstacle.normal) <= traversal_max_angle

  # Slower for a high obstacle and faster at a run, but never a lunge from afar.
  traversal_rate: >-
    min(remap(speed, 0, 500, 1, 1.35) / remap(traversal_obstacle.height, 50, 275, 0.85, 2),
    0.35 * max(speed, 300) / max(traversal_obstacle.distance, 1))

probes:
  traversal_obstacle:
    toward: traversal_toward
    reach: "traversal_max_reach + radius"
    obstacle: {min_height: traversal_min_height, max_height: traversal_max_height}

modes:
  traversing:                   # the layered move does the moving
    type: scripted
    moves_by: free
    moves_with: traversal_obstacle
    velocity: [0, 0, 0]
    on_enter: [{set: {traversal_entry_speed: speed}}]
    on_exit: [{cancel: hurdle}, {cancel: vault}, {cancel: mantle}]

# Each path is drawn for an obstacle 100 cm high, and is warped to the one that is there.
transitions:
  traversal_hurdle:             # over a thin obstacle, and down to the floor behind it
    from: walking
    to: traversing
    when: "traversal_wanted && traversal_obstacle.depth <= traversal_thin && traversal_obstacle.floor_behind"
    do:
      - emit: hurdle
      - layer:
          type: root_motion
          name: hurdle
          mix: override_all
          priority: 1           # over a dash that is still running
          rate: traversal_rate
          path:
            - {at: 0, offset: [0, 0, 0]}
            - {at: 0.0875, offset: [30, 0, 44]}
            - {at: 0.175, offset: [60, 0, 75]}
            - {at: 0.2625, offset: [90, 0, 94]}
            - {at: 0.35, offset: [120, 0, 100]}
            - {at: 0.65, offset: [235, 0, 100]}
            - {at: 0.725, offset: [251, 0, 94]}
            - {at: 0.8, offset: [267, 0, 75]}
            - {at: 0.875, offset: [283, 0, 44]}
            - {at: 0.95, offset: [299, 0, 0]}
          moves_with: traversal_obstacle
          warp:
            - {from: 0, to: 0.35, target: traversal_obstacle.lip, facing: -traversal_obstacle.normal, max_speed: 1200}
            - {from: 0.35, to: 0.65, target: traversal_obstacle.over, max_speed: 1200}
            - {from: 0.65, to: 0.95, target: traversal_obstacle.behind, max_speed: 1200}

  traversal_vault:              # over a thin obstacle, and into a fall
    from: walking
    to: traversing
    when: >-
      traversal_wanted && traversal_obstacle.depth <= traversal_thin && traversal_obstacle.can_cross && !traversal_obstacle.floor_behind
    do:
      - emit: vault
      - layer:
          type: root_motion
          name: vault
          mix: override_all
          priority: 1
          rate: traversal_rate
          path:
            - {at: 0, offset: [0, 0, 0]}
            - {at: 0.0875, offset: [30, 0, 44]}
            - {at: 0.175, offset: [60, 0, 75]}
            - {at: 0.2625, offset: [90, 0, 94]}
            - {at: 0.35, offset: [120, 0, 100]}
            - {at: 0.7, offset: [235, 0, 100]}
          moves_with: traversal_obstacle
          warp:
            - {from: 0, to: 0.35, target: traversal_obstacle.lip, facing: -traversal_obstacle.normal, max_speed: 1200}
            - {from: 0.35, to: 0.7, target: traversal_obstacle.over, max_speed: 1200}

  traversal_mantle:             # onto a deep one
    from: walking
    to: traversing
    when: "traversal_wanted && traversal_obstacle.can_stand && (traversal_obstacle.depth > traversal_thin || !traversal_obstacle.has_back)"
    do:
      - emit: mantle
      - layer:
          type: root_motion
          name: mantle
          mix: override_all
          priority: 1
          rate: traversal_rate
          path:
            - {at: 0, offset: [0, 0, 0]}
            - {at: 0.1, offset: [30, 0, 44]}
            - {at: 0.2, offset: [60, 0, 75]}
            - {at: 0.3, offset: [90, 0, 94]}
            - {at: 0.4, offset: [120, 0, 100]}
            - {at: 0.6, offset: [185, 0, 100]}
            - {at: 0.7, offset: [206, 0, 100]}
          moves_with: traversal_obstacle
          warp:
            - {from: 0, to: 0.4, target: traversal_obstacle.lip, facing: -traversal_obstacle.normal, max_speed: 1200}
            - {from: 0.4, to: 0.7, target: traversal_obstacle.top, max_speed: 1200}

  traversal_end:
    from: traversing
    to: falling
    when: "!active('hurdle') && !active('vault') && !active('mantle') || happened('teleported')"
    do:
      # It runs on if the stick is still pushed, and is put down at once.
      - apply_velocity: "forward * max(traversal_entry_speed, 200) * max(dot(input.move, forward), 0) + down * 150"
