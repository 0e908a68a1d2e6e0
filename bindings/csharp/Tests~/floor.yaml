version: 1
places: {start: {position: [0, 0, 90.15]}}
pieces:
  - box: {min: [-30000, -30000, -100], max: [30000, 30000, 0]}
