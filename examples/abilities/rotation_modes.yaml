# Moves north while looking east: facing the movement, then strafing, then aiming. Neither allows a sideways sprint.
version: 1
set: animation_sample
level: course
duration: 6
start: {place: spawn}

inputs:
  - {at: 0, move: [0, 1, 0], look: {yaw: 0}}
  - {at: 2, tap: [strafe], hold: [sprint]}
  - {at: 4, tap: [strafe], hold: [sprint, aim], look: {yaw: 90}}

expect:
  - {at: 2, that: "abs(yaw - 90) < 1 && rotation_mode == 'orient_to_movement'"}
  - {at: 4, that: "abs(yaw) < 1 && rotation_mode == 'strafe' && gait == 'run'"}
  - finally: "abs(yaw - 90) < 1 && rotation_mode == 'aim' && gait == 'run'"
