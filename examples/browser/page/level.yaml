# The page draws yard.gltf with three.js, and Footwork collides with its nodes that are marked -col.
version: 1
name: yard
places:
  start: {position: [0, 0, 92.15], yaw: 90}
pieces:
  - {name: yard.gltf, mesh: yard.gltf}
  - {name: pool, water: {min: [-1100, 300, -240], max: [-300, 1400, -20]}}
  - {name: lift, box: {min: [130, 1400, -20], max: [380, 1650, 5]}, motion: {path: [[0, 0, 0], [0, 0, 195]], speed: 70}}
  - {name: big_crate, box: {min: [-75, 500, 0], max: [75, 650, 150]}, tag: heavy, body: {mass: 90}}
  - {name: crate, box: {min: [330, 500, 0], max: [400, 570, 70]}, body: {mass: 10}}
  - {name: crate, box: {min: [410, 510, 0], max: [480, 580, 70]}, yaw: 10, body: {mass: 10}}
  - {name: crate, box: {min: [370, 505, 70], max: [440, 575, 140]}, yaw: -12, body: {mass: 10}}
  - {name: floating_crate, box: {min: [-560, 1100, -50], max: [-480, 1180, 30]}, yaw: 30, body: {mass: 200}}
  - {name: ball, sphere: {center: [-500, 100, 35], radius: 35}, body: {mass: 2, bounce: 0.6, damping: 0.3}}
