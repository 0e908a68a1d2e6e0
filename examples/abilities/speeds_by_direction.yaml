# Strafes north while looking ahead, to the side and behind, each at its own speed.
version: 1
set: animation_sample_cmc
level: course
duration: 6
start: {place: spawn}

inputs:
  - {at: 0, tap: [strafe], move: [0, 1, 0], look: {yaw: 90}}
  - {at: 2, look: {yaw: 0}}
  - {at: 4, look: {yaw: -90}}

expect:
  - {at: 2, that: "abs(speed - 500) < 0.1"}
  - {at: 4, that: "abs(speed - 350) < 0.1"}
  - finally: "abs(speed - 300) < 0.1"
