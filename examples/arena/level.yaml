# A floor with nothing round it, two walls to hide behind, and a lift in the middle.
version: 1
places:
  west: {position: [-600, 0, 90.15]}
  east: {position: [600, 0, 90.15], yaw: 180}
  south: {position: [0, -500, 90.15], yaw: 90}
  north: {position: [0, 500, 90.15], yaw: -90}
pieces:
  - {name: floor, box: {min: [-1200, -800, -100], max: [1200, 800, 0]}}
  - {name: wall, box: {min: [-800, 300, 0], max: [-400, 400, 200]}}
  - {name: wall, box: {min: [400, -400, 0], max: [800, -300, 200]}}
  - {name: lift, box: {min: [-200, -200, -300], max: [200, 200, 5]}, motion: {path: [[0, 0, 0], [0, 0, 250]], speed: 80}}
