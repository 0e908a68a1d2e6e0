# Flies onto a cliff 6 m high, running the tank dry on the way.
version: 1
set: jetpack.yaml
duration: 8

level:
  - box: {min: [-1000, -500, -100], max: [1200, 500, 0]}
  - box: {min: [1200, -500, -100], max: [8000, 500, 600]}

start: {position: [0, 0, 90.15]}

inputs:
  - {at: 0, move: [1, 0, 0], tap: [jump]}
  - {at: 0.3, hold: [jump]}
  - {at: 4, hold: [], move: [0, 0, 0]}

expect:
  - {at: 1, that: "mode == 'jetting'"}
  - eventually: "fuel == 0 && mode == 'falling'"
  - always: "vertical_speed < 600.001"
  - finally: "grounded && position.z > 680 && fuel == 100"
