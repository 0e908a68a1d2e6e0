# Stands before a block that is too high to jump onto, and climbs it.
version: 1
set: {extends: [third_person, traversal]}
level: obstacle_yard
duration: 2
start: {position: [2520, 800, 98.15]}

inputs:
  - {at: 0.2, tap: [jump]}

expect:
  - eventually: "happened('mantle') && mode == 'traversing'"
  - finally: "grounded && feet.z > 275 && speed == 0"
