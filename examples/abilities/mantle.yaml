# Jumps at two ledges that are too high to land on, and climbs each.
version: 1
set: parkour
level: course
duration: 3.5
start: {place: mantle}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.6, hold: [jump]}
  - {at: 1.4, hold: []}
  - {at: 2, hold: [jump]}
  - {at: 3, move: [0, 0, 0]}

expect:
  - {at: 1.6, that: "grounded && position.z > 235"}
  - finally: "grounded && position.z > 435"
