# A tour of obstacles, for the obstacle probe and motion warping.
version: 1
level: obstacle_yard
ticks: 2000
characters:
  - {name: runner, start: spawn, set: {extends: [third_person, traversal, visit.yaml]}}
  - {name: sample, start: mantles, set: {extends: [animation_sample, visit.yaml]}}
