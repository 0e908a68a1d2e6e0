# Crosses a chasm that is too wide to jump, by a beam over its far side.
version: 1
set: grapple.yaml
duration: 6

level:
  - box: {min: [-1000, -500, -100], max: [400, 500, 0]}
  - box: {min: [1600, -500, -100], max: [6000, 500, 0]}
  - box: {min: [1500, -500, 900], max: [2300, 500, 1000]}

start: {position: [0, 0, 90.15]}

inputs:
  - {at: 0, move: [1, 0, 0], look: {yaw: 0, pitch: 26}}
  - {at: 0.5, hold: [grapple]}
  - {at: 1.7, hold: [], move: [0, 0, 0]}

expect:
  - {at: 1, that: "mode == 'grappling'"}
  - always: "position.z > 80 || position.x > 400 && position.x < 1600"
  - finally: "grounded && position.x > 1600"
