# Takes cover at the low wall, and creeps along it until it ends.
version: 1
set: animation_sample
level: course
duration: 7
start: {place: cover}

inputs:
  - {at: 0, move: [-1, 0, 0]}
  - {at: 1.4, tap: [cover]}
  - {at: 2, move: [0, 1, 0]}

expect:
  - {at: 3, that: "abs(speed - 150) < 1 && position.x < -850"}
  - finally: "speed < 1 && position.y > 3200 && position.y < 3300"
