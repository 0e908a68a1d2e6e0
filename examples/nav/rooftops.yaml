# A runner finds its own way: round a door that closes, up a ladder, over a gap and down again.
#
#   footwork run rooftops.yaml --html rooftops.html
version: 1
set: parkour
duration: 11
level:
  - box: {min: [-1600, -700, -50], max: [0, 700, 0]}
  - box: {min: [-800, -700, 0], max: [-770, -100, 900]}
  - box: {min: [-800, 100, 0], max: [-770, 450, 900]}
  - {name: door, box: {min: [-800, -100, 900], max: [-770, 100, 1800]}, motion: {posed: true}}
  - box: {min: [0, -700, -50], max: [700, 700, 800]}
  - {tag: ladder, volume: {min: [-60, -350, 0], max: [0, -250, 890]}}
  - box: {min: [1050, -400, -50], max: [1600, 400, 850]}
  - box: {min: [1600, -700, -50], max: [2400, 700, 500]}
  - link: [[1550, 200, 850], [1800, 200, 500]]
  - navmesh: auto
start: {feet: [-1500, 0, 2]}
inputs:
  - {at: 0, go_to: [2200, 200, 500]}
  - {at: 0.2, do: [{move_piece: {name: door, offset: [0, 0, -900], duration: 0.3}}]}
expect:
  - eventually: "position.y > 450 && position.x < -700"
  - eventually: "mode == 'climbing'"
  - {at: 10.6, that: "speed == 0"}
  - finally: "grounded && length(flatten(position - vec(2200, 200, 0))) < 50"
