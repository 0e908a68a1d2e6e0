# Jumps a gap of 750 cm, which takes a dash in the air.
version: 1
set: parkour
level: course
duration: 2.2
start: {place: dash}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.68, hold: [jump]}
  - {at: 1.1, tap: [dash]}
  - {at: 1.8, move: [0, 0, 0]}

expect:
  - {at: 1.2, that: "speed > 1600 && vertical_speed == 0"}
  - {at: 1.4, that: "speed < 651"}
  - finally: "grounded && position.x > 4950 && position.z > 280"
