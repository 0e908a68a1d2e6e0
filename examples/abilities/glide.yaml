# Jumps off the tower and holds the button, to glide the length of the course.
version: 1
set: parkour
level: course
duration: 7
start: {place: glide}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.5, hold: [jump]}
  - {at: 3.8, hold: [], move: [0, 0, 0]}

expect:
  - {at: 3, that: "vertical_speed > -200 && position.z > 600"}
  - finally: "grounded && position.x > 4200 && position.z > 115"
