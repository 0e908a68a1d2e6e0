# Jump buffering: a jump pressed just before landing waits, and happens on landing.
version: 1

buttons:
  jump: {buffer: 0.12}
