# Walks into the ladder, climbs it and steps off at the top.
version: 1
set: parkour
level: course
duration: 4.5
start: {place: ladder}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 3.5, move: [0, 0, 0]}

expect:
  - {at: 2, that: "vertical_speed > 250"}
  - finally: "grounded && position.z > 685"
