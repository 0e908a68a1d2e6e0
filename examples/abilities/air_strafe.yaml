# Hops with only a sideways push, turning the view the same way. Speed grows past the 800 of running.
version: 1
set: arena
level: course
duration: 1.8
start: {place: strafing_run}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.5, hold: [jump], move_local: [0, 1, 0]}
  - {at: 0.6, look: {yaw: 5}}
  - {at: 0.7, look: {yaw: 10}}
  - {at: 0.8, look: {yaw: 15}}
  - {at: 0.9, look: {yaw: 20}}
  - {at: 1.0, look: {yaw: 25}}
  - {at: 1.1, look: {yaw: 30}}
  - {at: 1.2, look: {yaw: 35}}
  - {at: 1.3, look: {yaw: 40}}
  - {at: 1.4, look: {yaw: 45}}
  - {at: 1.5, look: {yaw: 50}}
  - {at: 1.6, look: {yaw: 55}}
  - {at: 1.7, look: {yaw: 60}}

expect:
  - finally: "speed > 835"
