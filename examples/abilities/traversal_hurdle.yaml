# Runs at a thin wall, and is over it and still running without having jumped.
version: 1
set: {extends: [third_person, traversal]}
level: obstacle_yard
duration: 2.2
start: {position: [700, 0, 98.15]}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1.1, tap: [jump]}

expect:
  - eventually: "happened('hurdle') && mode == 'traversing'"
  - always: "feet.z < 110"
  - finally: "grounded && position.x > 1600 && speed > 490"
