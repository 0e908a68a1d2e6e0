# A shot is a button, so it reaches the server in the tick's input, with what the player saw.
version: 1
extends: cmc
buttons:
  fire: {}
