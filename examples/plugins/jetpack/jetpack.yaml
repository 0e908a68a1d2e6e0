# Press jump again in the air, and hold it, to fly. The tank refills on the ground.
version: 1
extends: cmc

vars:
  fuel: {start: 100, min: 0, max: 100, per_second: "grounded ? 50 : 0"}

modes:
  jetting: {type: plugin, plugin: jetpack, params: {thrust: "input.sprint ? 2600 : 1800"}}

transitions:
  ignite: {from: falling, to: jetting, when: "pressed.jump && fuel > 0"}
  cut_out: {from: jetting, to: falling, when: "!input.jump"}
