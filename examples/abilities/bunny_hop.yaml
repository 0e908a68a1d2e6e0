# Holds jump with no other input. No speed is lost on landing.
version: 1
set: arena
level: course
duration: 3
start: {place: strafing_run}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.5, hold: [jump], move: [0, 0, 0]}

expect:
  - {at: 0.5, that: "abs(speed - 800) < 1"}
  - finally: "abs(speed - 800) < 1"
