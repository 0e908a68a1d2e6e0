# Two meet in a door that fits one. The heavier keeps its way; the other backs out and waits.
version: 1
set: crowd
duration: 8

level:
  - box: {min: [-1200, -500, -20], max: [1200, 500, 0]}
  - box: {min: [-100, 60, 0], max: [100, 500, 250]}
  - box: {min: [-100, -500, 0], max: [100, -60, 250]}
  - navmesh: auto

characters:
  - name: captain
    avoidance: {weight: 10}
    start: {position: [-800, 0, 90.15]}
    inputs: [{at: 0, go_to: [800, 0, 0]}]
    expect:
      - always: "velocity.x > -50"
      - finally: "length(flatten(position - vec(800, 0, 0))) < 50"
  - name: recruit
    start: {position: [800, 0, 90.15], yaw: 180}
    inputs: [{at: 0, go_to: [-800, 0, 0]}]
    expect:
      - eventually: "velocity.x > 100"
      - finally: "length(flatten(position - vec(-800, 0, 0))) < 50"
