# The rings beside this file are from .ci/compress-gltf.mjs, with 6 sides.
pieces:
  - {mesh: marks.gltf, yaw: 20, pitch: 3, volumes: {Wind: wind}, platforms: [Lift*, Wheel], places: Spawn}
  - {mesh: rings-meshopt-high.glb, offset: [9000, 0, 0], platforms: lift}
