# Holds forward: over a crate, up the wall and along the ceiling. Then it jumps off.
version: 1
set: spider
duration: 10
level:
  - box: {min: [-2000, -500, -100], max: [900, 500, 0]}
  - box: {min: [200, -500, 0], max: [400, 500, 120]}
  - box: {min: [800, -500, 0], max: [900, 500, 500]}
  - box: {min: [-2000, -500, 500], max: [900, 500, 600]}

inputs:
  - {at: 0, move_local: [1, 0, 0]}
  - {at: 7, move_local: [0, 0, 0], tap: [jump]}

expect:
  - {after: 0.5, before: 6.9, always: "grounded"}
  - eventually: "up.z > 0.99 && feet.z > 120"
  - eventually: "up.x < -0.99 && position.z > 300"
  - {at: 6.9, that: "up.z < -0.99 && position.x < 200"}
  - finally: "grounded && up.z > 0.99 && position.z < 200"
