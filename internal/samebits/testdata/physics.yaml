# A tour of rigid bodies, by characters that push them, that are bodies and that go limp among them.
version: 1
level: physics_yard
ticks: 1000
inputs:
  - {tick: 100, do: [{add_body: {hull: [[0, 0, 0], [70, 0, 0], [0, 60, 0], [0, 0, 50], [50, 50, 40]], offset: [-1500, 0, 200], body: {mass: 15, spin: [90, 0, 200]}}}]}
  - {tick: 300, do: [{push_body: {name: pendulum, velocity: [400, 150, 0]}}, {remove_body: stack_2}]}
  - {tick: 500, do: [{radial_impulse: {center: [900, 0, -20], radius: 900, speed: 700}}]}
characters:
  - {name: kinematic, start: crates, set: {extends: [cmc, visit.yaml]}}
  - {name: driven, start: door, set: {extends: [third_person, visit.yaml], settings: {physics_driven: true}}}
  - name: ragdoll
    start: seesaw
    set:
      extends: [cmc, visit.yaml]
      modes: {ragdoll: {type: ragdoll}}
      transitions:
        go_limp: {to: ragdoll, when: "input.mode == 'ragdoll'"}
        get_up: {from: ragdoll, to: falling, when: "input.mode != 'ragdoll'"}
  - {name: horse, start: balls, set: {extends: [horse, visit.yaml]}}
