# Gallops, and is turned about: it goes round a wide circle, and never sideways.
version: 1
set: horse
duration: 7

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 2, move: [0, 1, 0]}
  - {at: 3, move: [-1, 0, 0]}

expect:
  - always: "abs(dot(velocity, right)) < 0.1 * speed + 1"
  - finally: "abs(yaw) > 179 && position.y > 700 && speed > 699"
