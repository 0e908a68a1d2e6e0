# Pairs of characters visit every place of the course. The test writes their input.
version: 1
level: course
ticks: 10000
characters:
  - {name: cmc, start: stairs, set: {extends: [cmc, visit.yaml]}}
  - {name: third_person, start: ramps, set: {extends: [third_person, visit.yaml]}}
  - {name: parkour, start: pool, set: {extends: [parkour, visit.yaml]}}
  - {name: arena, start: ice, set: {extends: [arena, visit.yaml]}}
  - {name: sample, start: lift, set: {extends: [animation_sample, visit.yaml]}}
  - {name: sample_cmc, start: slide, set: {extends: [animation_sample_cmc, visit.yaml]}}
