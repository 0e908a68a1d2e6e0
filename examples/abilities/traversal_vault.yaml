# Runs at the parapet of a terrace, goes over it and drops to the floor below.
version: 1
set: {extends: [third_person, traversal]}
level: obstacle_yard
duration: 3
start: {place: vault}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1.1, tap: [jump]}

expect:
  - eventually: "happened('vault') && mode == 'traversing'"
  - always: "feet.z < 310"
  - finally: "grounded && position.x > 1800 && feet.z < 5"
