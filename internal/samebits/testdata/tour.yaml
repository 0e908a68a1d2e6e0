# Pairs of characters visit every place of the course. The test writes their input.
version: 1
level: course
ticks: 10000
characters:
  - {name: cmc, start: stairs, set: {extends: [cmc, visit.yaml]}}
  - {name: third_person, start: ramps, set: {extends: [third_person, visit.yaml]}}
  - {name: parkour, start: pool, set: {extends: [parkour, visit.yaml]}}
  - {name: arena, start: ice, set: {extends: [arena, visit.yaml]}}
  - name: sample
    start: lift
    set:                        # traversal has a tour of its own
      extends: [animation_sample, visit.yaml]
      vars: {traversal_entry_speed: null}
      define: {traversal_min_height: null, traversal_max_height: null, traversal_thin: null, traversal_max_angle: null, traversal_max_reach: null,
        traversal_reach: null, traversal_toward: null, traversal_wanted: null, traversal_rate: null}
      probes: {traversal_obstacle: null}
      modes: {traversing: null}
      transitions: {traversal_hurdle: null, traversal_vault: null, traversal_mantle: null, traversal_end: null}
  - {name: sample_cmc, start: slide, set: {extends: [animation_sample_cmc, visit.yaml]}}
