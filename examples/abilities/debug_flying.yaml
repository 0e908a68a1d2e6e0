# Takes off, flies straight up, and drops again.
version: 1
set: animation_sample
level: course
duration: 4
start: {place: spawn}

inputs:
  - {at: 0, tap: [fly], move: [0, 0, 1]}
  - {at: 1, tap: [fly], move: [0, 0, 0]}

expect:
  - {at: 0.9, that: "abs(vertical_speed - 1000) < 1"}
  - {at: 1.5, that: "animation_state == 'in_air'"}
  - finally: "grounded"
