# yaml-language-server: $schema=footwork.schema.json
#
# A scenario: a level, scripted input, and what must come of it.
#   footwork run hero_test.yaml --explain
version: 1
set: hero.yaml
duration: 4

# A floor, with a ledge 150 cm high across the way. `level: course` is the built-in one.
level:
  - box: {min: [-1000, -1000, -100], max: [5000, 1000, 0]}
  - box: {min: [1650, -1000, 0], max: [5000, 1000, 150]}

start: {position: [0, 0, 90.15]}    # the centre of the capsule; Z is up

# Each value holds until it is changed.
inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1, hold: [sprint]}
  - {at: 2, tap: [jump]}
  - {at: 3, move: [0, 0, 0], hold: []}

expect:
  - {at: 0.9, that: "speed > 490"}
  - {at: 1.9, that: "speed > 790"}
  - eventually: "mode == 'falling'"
  - finally: "grounded && position.z > 230"    # on top of the ledge
