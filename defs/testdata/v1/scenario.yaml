version: 1
set: hero.yaml                # default cmc; --set overrides it
tick_rate: 60                 # any number from 1 to 1000, fractions too
duration: 5                   # or ticks: 300

level:                        # a list of pieces, or a path to a level or mesh file, or a built-in name
  - mesh: dungeon.obj         # .obj, .gltf or .glb; read as Y up, in metres, unless `up` and `unit` (cm per unit) say otherwise
    tags: {"Ice*": ice}       # by node name; likewise `volumes`, and the lists `only` and `except`
  - box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}
    tag: ice
  - triangles: [[[200, -500, 0], [600, -500, 400], [600, 500, 400]]]
  - water: {min: [800, -400, -300], max: [1600, 400, 0]}
  - {volume: {min: [0, 500, 0], max: [60, 560, 600]}, tag: ladder, yaw: 90}
  - {line: [[0, 600, 700], [3000, 600, 300]], tag: zipline}
  - box: {min: [-200, 900, -20], max: [200, 1300, 0]}
    motion: {sway: [300, 0, 0], period: 2}     # offset = sway·sin(2πt/period); or {spin: 90} about its centre; or {path: [offsets], speed: 300}

start: {position: [0, 0, 90.15], velocity: [0, 0, 0], yaw: 0, mode: walking}    # the capsule's centre

inputs:                       # each value holds until changed; `at` is in seconds, or give `tick`
  - {at: 0, move: [1, 0, 0]}  # world space, length up to 1; or `move_local`, relative to `look`
  - {at: 0, look: {yaw: 30, pitch: 0}}
  - {at: 1, hold: [sprint]}   # the buttons held from now on
  - {at: 2, tap: [jump]}      # down for one tick
  - {at: 3, do: [{teleport: {position: [0, 0, 500]}}, {trigger: knockback, push: [0, 900, 300]}]}

expect:
  - always: "position.z > 80"
  - eventually: "mode == 'falling'"
  - {at: 1.5, that: "speed > 500"}
  - finally: "grounded"
