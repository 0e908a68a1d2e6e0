# Runs off the walkway, and jumps a moment too late. It still counts as a jump from the ground.
version: 1
set: parkour
level: course
duration: 2
start: {place: gap}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.88, hold: [jump]}
  - {at: 1.6, move: [0, 0, 0]}

expect:
  - {at: 0.86, that: "!grounded"}
  - {at: 0.95, that: "vertical_speed > 0 && jump_count == 1"}
  - finally: "grounded && position.x > 3450 && position.z > 280"
