version: 1
name: yard
pieces:
  - {box: {min: [-2000, -2000, -100], max: [2000, 2000, 0]}, name: ground}
  - {ramp: {min: [200, -100, 0], max: [600, 100, 200]}, tag: ice}
  - {stairs: {min: [200, 300, 0], max: [600, 500, 160]}, steps: 8, yaw: 90}
  - {cylinder: {min: [-700, -200, 0], max: [-300, 200, 20]}, motion: {spin: 45}}
  - {triangles: [[[0, -900, 0], [400, -900, 0], [400, -600, 300]]], offset: [0, -100, 0]}
  - {mesh: dungeon.obj, up: y, unit: 50, only: "Ice*", tags: {"Ice*": ice}}
  - {water: {min: [800, -400, 0], max: [1600, 400, 300]}, fluid_friction: 0.5}
  - {volume: {min: [0, 900, 0], max: [60, 960, 600]}, tag: ladder, yaw: 90}
  - {line: [[0, 1200, 700], [1500, 1200, 300]], tag: zipline}
  - {box: {min: [-900, 900, 0], max: [-700, 1100, 20]}, motion: {path: [[0, 0, 300]], speed: 100}}
places:
  pool: {position: [700, 0, 90.15], yaw: 0}
  start: {position: [0, -300, 90.15], yaw: 90}
