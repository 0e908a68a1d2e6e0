# Walks onto the pad, and is thrown to the top of the tower.
version: 1
set: parkour
level: course
duration: 3.5
start: {place: jump_pad}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1, move: [0, 0, 0]}

expect:
  - finally: "grounded && position.z > 985"
