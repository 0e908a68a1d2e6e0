# Left alone on a slope, it rolls down, turning as it goes, and coasts to rest.
version: 1
set: ball
duration: 10
level:
  - box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}
  - ramp: {min: [0, -300, 0], max: [600, 300, 200]}
start: {position: [500, 0, 212]}

expect:
  - eventually: "speed > 200"
  - eventually: "shape.up.z < -0.9"
  - finally: "grounded && speed == 0 && position.x < -200"
