# Sprints over the hilltop and crouches. The slope keeps the slide going.
version: 1
set: animation_sample
level: course
duration: 5
start: {place: slide}

inputs:
  - {at: 0, move: [-1, 0, 0], hold: [sprint]}
  - {at: 2.2, hold: [], tap: [crouch]}

expect:
  - {at: 2.45, that: "speed > 750 && crouched"}
  - {at: 3.8, that: "speed > 500"}
  - finally: "speed < 400"
