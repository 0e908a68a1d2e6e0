# The run that every binding plays. Each restates these inputs, and must end on the hash that
#
#   footwork run scenario.yaml
#
# ends on. It has 60 ticks a second, so 1,200 in all.
version: 1
set: parkour
level: level.yaml
duration: 20

# Every row gives the whole input, which holds until the next.
inputs:
  - {tick: 0, move: [1, 0, 0], hold: []}
  - {tick: 90, move: [0, 1, 0], hold: []}
  - {tick: 125, move: [0, 1, 0], hold: [jump]}
  - {tick: 160, move: [0, 0, 0], hold: []}
  - {tick: 330, move: [-0.6, 0.8, 0], hold: [sprint]}
  - {tick: 360, move: [-0.6, 0.8, 0], hold: [sprint, jump]}
  - {tick: 380, move: [-0.8, 0.6, 0], hold: [sprint]}
  - {tick: 450, move: [-0.8, 0.6, 0], hold: [jump]}
  - {tick: 490, move: [0, -1, 0], hold: []}
  - {tick: 492, move: [0, -1, 0], hold: [jump]}
  - {tick: 515, move: [0, -1, 0], hold: []}
  - {tick: 517, move: [0, -1, 0], hold: [jump]}
  - {tick: 720, move: [1, 0, 0], hold: [dash]}
  - {tick: 760, move: [1, 0, 0], hold: [sprint]}
  - {tick: 820, move: [1, 0, 0], hold: [crouch]}
  - {tick: 920, move: [0.3, 0.4, 0], hold: []}
  - {tick: 1160, move: [0.8, -0.6, 0], hold: [jump, dash]}

expect:
  - eventually: "body('crate').position.x > 600"
  - {at: 5, that: "grounded && position.z > 150"}     # on the lift
  - eventually: "mode == 'wall_running'"
  - eventually: "mode == 'gliding'"
  - eventually: "happened('dash')"
  - eventually: "mode == 'sliding'"
