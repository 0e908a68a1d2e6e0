# Flies through a wall, and sinks through the floor.
version: 1
set: spectator
duration: 2
level:
  - box: {min: [-2000, -500, -100], max: [2000, 500, 0]}
  - box: {min: [200, -500, 0], max: [400, 500, 900]}
start: {position: [0, 0, 200]}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1, move: [0, 0, 0], hold: [crouch]}

expect:
  - finally: "position.x > 1100 && position.z < -800"
