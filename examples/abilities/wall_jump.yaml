# Climbs the chimney by kicking from one wall to the other.
version: 1
set: parkour
level: course
duration: 4
start: {place: wall_jump}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.8, move: [0, 1, 0]}
  - {at: 1.2, hold: [jump]}
  - {at: 1.5, hold: []}
  - {at: 1.65, move: [0, -1, 0], tap: [jump]}
  - {at: 2.1, move: [0, 1, 0], tap: [jump]}
  - {at: 2.55, move: [0, -1, 0], tap: [jump]}
  - {at: 3, move: [0, 1, 0], tap: [jump]}

expect:
  - eventually: "position.z > 700"
