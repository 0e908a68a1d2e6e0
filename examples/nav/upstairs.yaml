# A guard finds the stairs to a gallery over its own head, is thrown off, and climbs again.
version: 1
set: crowd
duration: 16

level:
  - box: {min: [-1200, -1000, -20], max: [1200, 1000, 0]}
  - box: {min: [-800, 200, 280], max: [900, 700, 300]}        # the gallery
  - box: {min: [600, -300, 0], max: [900, 200, 300]}          # its landing
  - stairs: {min: [0, -300, 0], max: [600, 0, 300]}
  - navmesh: auto

start: {position: [-600, 450, 90.15]}

inputs:
  - {at: 0, go_to: [-600, 450, 300]}
  - {at: 7, do: [{launch: {velocity: [0, -700, 300]}}]}
  - {at: 7.5, go_to: [-600, 450, 300]}

expect:
  - {always: "mode == 'nav_walking'", before: 7}
  - {at: 6.9, that: "length(position - vec(-600, 450, 390)) < 50"}
  - {at: 7.5, that: "mode == 'falling'"}
  - finally: "mode == 'nav_walking' && length(position - vec(-600, 450, 390)) < 50"
