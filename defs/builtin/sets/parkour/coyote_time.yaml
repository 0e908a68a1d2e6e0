# Coyote time: a jump pressed just after running off a ledge still counts as one from the ground.
version: 1

settings:
  coyote_time: 0.12
