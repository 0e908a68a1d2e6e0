# Presses jump just before landing. The press waits, and the character jumps as it lands.
version: 1
set: parkour
level: course
duration: 1
start: {position: [0, 0, 300], mode: falling}

inputs:
  - {at: 0, do: [{reset_jumps: {used: 2}}]}     # or the press would be a double jump
  - {at: 0.45, hold: [jump]}

expect:
  - {at: 0.5, that: "vertical_speed < 0"}
  - {at: 0.6, that: "vertical_speed > 0"}
