# Eight cross a square at once, round each other and a statue. They use the cmc set: go_to
# is only input, so it needs no special mode. With no navmesh piece, the run makes one.
version: 1
duration: 7

level:
  - box: {min: [-1500, -1500, -20], max: [1500, 1500, 0]}
  - box: {min: [-60, -60, 0], max: [60, 60, 300]}

characters:
  - name: east
    start: {position: [1000, 0, 90.15]}
    inputs: [{at: 0, go_to: [-1000, 0, 0]}]
    expect: [{finally: "length(position - vec(-1000, 0, 90)) < 50"}]
  - name: north_east
    start: {position: [700, 700, 90.15]}
    inputs: [{at: 0, go_to: [-700, -700, 0]}]
    expect: [{finally: "length(position - vec(-700, -700, 90)) < 50"}]
  - name: north
    start: {position: [0, 1000, 90.15]}
    inputs: [{at: 0, go_to: [0, -1000, 0]}]
    expect: [{finally: "length(position - vec(0, -1000, 90)) < 50"}]
  - name: north_west
    start: {position: [-700, 700, 90.15]}
    inputs: [{at: 0, go_to: [700, -700, 0]}]
    expect: [{finally: "length(position - vec(700, -700, 90)) < 50"}]
  - name: west
    start: {position: [-1000, 0, 90.15]}
    inputs: [{at: 0, go_to: [1000, 0, 0]}]
    expect: [{finally: "length(position - vec(1000, 0, 90)) < 50"}]
  - name: south_west
    start: {position: [-700, -700, 90.15]}
    inputs: [{at: 0, go_to: [700, 700, 0]}]
    expect: [{finally: "length(position - vec(700, 700, 90)) < 50"}]
  - name: south
    start: {position: [0, -1000, 90.15]}
    inputs: [{at: 0, go_to: [0, 1000, 0]}]
    expect: [{finally: "length(position - vec(0, 1000, 90)) < 50"}]
  - name: south_east
    start: {position: [700, -700, 90.15]}
    inputs: [{at: 0, go_to: [-700, 700, 0]}]
    expect: [{finally: "length(position - vec(-700, 700, 90)) < 50"}]
