# Hold grapple to fire the hook where you look and be reeled in. Let go to drop.
version: 1
extends: cmc

buttons:
  grapple: {}

modes:
  grappling: {type: plugin, plugin: grapple, params: {pull: 2000}}

transitions:
  fire_hook: {from: [walking, falling], to: grappling, when: "pressed.grapple"}
  let_go: {from: grappling, to: falling, when: "!input.grapple"}
