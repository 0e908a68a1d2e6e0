# The level of scenario.yaml: a crate, a lift and a wall to run along. Nothing in it is symmetric.
version: 1
places:
  start: {position: [0, 0, 90.15], yaw: 0}
pieces:
  - {name: floor, box: {min: [-4000, -3000, -100], max: [6000, 5000, 0]}}
  - {name: crate, box: {min: [400, -35, 0], max: [460, 25, 60]}, body: {mass: 20}}
  - name: lift
    box: {min: [300, 500, -20], max: [1300, 1500, 0]}
    motion: {path: [[0, 0, 0], [100, 100, 300]], speed: 50}
  - {name: wall, box: {min: [-3000, 1900, 0], max: [1500, 1960, 600]}}
