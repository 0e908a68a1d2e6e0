# Runs, sprints, changes down to a walk by toggling it, and walks by a light push of the stick.
version: 1
set: animation_sample
level: course
duration: 8
start: {place: strafing_run}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 1.5, hold: [sprint]}
  - {at: 3, hold: [], tap: [walk]}
  - {at: 5.5, tap: [walk], move: [0.5, 0, 0]}
  - {at: 6.5, tap: [crouch], move: [1, 0, 0]}

expect:
  - {at: 1.5, that: "abs(speed - 375) < 0.1"}
  - {at: 3, that: "abs(speed - 585) < 0.1"}
  - {at: 5.5, that: "abs(speed - 165) < 0.1"}
  - {at: 6.5, that: "abs(speed - 165) < 0.1"}
  - finally: "abs(speed - 165) < 0.1 && half_height == 60"
  - always: "animation_state == 'on_ground'"
