# Lies along a ramp, flies off its end, and leans into a turn.
version: 1
set: hover_bike
duration: 6
level:
  - box: {min: [-9000, -9000, -100], max: [20000, 9000, 0]}
  - ramp: {min: [1500, -300, 0], max: [2100, 300, 200]}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 4.5, move: [0, 1, 0]}

expect:
  - eventually: "grounded && shape.pitch > 18"
  - eventually: "feet.z > 290"
  - {after: 4.5, eventually: "shape.roll < -20"}      # to its left
