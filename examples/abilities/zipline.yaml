# Jumps up to the zipline and rides it to its end.
version: 1
set: parkour
level: course
duration: 5
start: {place: zipline}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.3, tap: [jump]}
  - {at: 1, move: [0, 0, 0]}

expect:
  - {at: 2, that: "speed > 1200 && position.z > 300"}
  - finally: "grounded && position.x > 4500"
