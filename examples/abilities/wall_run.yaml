# Jumps at the left wall and runs along it, then leaps across and runs along the right one.
version: 1
set: parkour
level: course
duration: 3.5
start: {place: wall_run}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.6, move: [0.9, 0.4, 0]}
  - {at: 0.75, hold: [jump]}
  - {at: 1.2, hold: []}
  - {at: 2.1, tap: [jump], move: [0.9, -0.4, 0]}

expect:
  - {at: 2, that: "position.z > 200 && speed > 700"}
  - finally: "position.z > 250 && position.x > 2500 && position.y < -950"
