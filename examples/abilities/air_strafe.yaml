# Hops with only a sideways push, turning the view the same way. Speed grows past the 800 of running.
version: 1
set: arena
level: course
duration: 2
start: {place: strafing_run}

inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.5, hold: [jump], move_local: [0, 1, 0]}
  - {at: 0.6, look: {yaw: 2}}
  - {at: 0.7, look: {yaw: 4}}
  - {at: 0.8, look: {yaw: 6}}
  - {at: 0.9, look: {yaw: 8}}
  - {at: 1.0, look: {yaw: 10}}
  - {at: 1.1, look: {yaw: 12}}
  - {at: 1.2, look: {yaw: 14}}
  - {at: 1.3, look: {yaw: 16}}
  - {at: 1.4, look: {yaw: 18}}
  - {at: 1.5, look: {yaw: 20}}
  - {at: 1.6, look: {yaw: 22}}
  - {at: 1.7, look: {yaw: 24}}
  - {at: 1.8, look: {yaw: 26}}
  - {at: 1.9, look: {yaw: 28}}

expect:
  - finally: "speed > 835"
