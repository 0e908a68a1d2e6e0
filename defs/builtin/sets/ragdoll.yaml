# Adds a ragdoll to another set: `extends: [third_person, ragdoll]`. The character is limp while
# its input asks for the mode, and then gets up where there is room.
version: 1
extends: cmc

modes:
  ragdoll: {type: ragdoll}

transitions:
  go_limp: {to: ragdoll, priority: 100, when: "input.mode == 'ragdoll'"}
  get_up: {from: ragdoll, to: falling, when: "input.mode != 'ragdoll'"}
