# Jumps, and jumps again at the top, to nearly twice the height.
version: 1
set: parkour
level: course
duration: 2.5
start: {place: double_jump}

inputs:
  - {at: 0, hold: [jump]}
  - {at: 0.35, hold: []}
  - {at: 0.4, hold: [jump]}
  - {at: 0.9, hold: []}
  - {at: 0.95, tap: [jump]}     # there is no third

expect:
  - eventually: "position.z > 330"
  - always: "position.z < 360"
  - finally: "grounded"
