# The same tour, by every kind of shape, turning and tilting.
version: 1
level: course
ticks: 5000
characters:
  - {name: horse, start: stairs, set: {extends: [horse, visit.yaml]}}
  - {name: hover_bike, start: ramps, set: {extends: [hover_bike, visit.yaml]}}
  - {name: ball, start: pool, set: {extends: [ball, visit.yaml]}}
  - {name: drum, start: ice, set: {extends: [third_person, visit.yaml], shape: {cylinder: {radius: 40, height: 180}}, settings: {lean_pitch: "speed / 50"}}}
  - {name: spider, start: lift, set: {extends: [spider, visit.yaml]}}
  - {name: dog, start: slide, set: {extends: [horse, visit.yaml], shape: {capsule: {radius: 45, length: 200, along: forward}}}}
