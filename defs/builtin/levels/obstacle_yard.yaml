# Things to traverse: `footwork play animation_sample --level obstacle_yard`, and jump at each.
# Lanes run east. Lengths are in centimetres, and the floor is at z = 0.
version: 1
name: obstacle_yard

places:
  spawn: {position: [0, 0, 90.15], yaw: 0}
  mantles: {position: [0, 800, 90.15], yaw: 0}
  vault: {position: [900, -800, 290.15], yaw: 0}
  window: {position: [0, -1600, 90.15], yaw: 0}
  moving: {position: [0, 1700, 90.15], yaw: 0}

pieces:
  - {name: floor, box: {min: [-800, -2400, -100], max: [4000, 2400, 0]}}
  - {name: boundary, box: {min: [-860, -2460, -100], max: [4060, -2400, 700]}}
  - {name: boundary, box: {min: [-860, 2400, -100], max: [4060, 2460, 700]}}
  - {name: boundary, box: {min: [-860, -2400, -100], max: [-800, 2400, 700]}}
  - {name: boundary, box: {min: [4000, -2400, -100], max: [4060, 2400, 700]}}

  # Thin walls to hurdle, each higher than the last. One stands askew.
  - {name: hurdle, box: {min: [600, -250, 0], max: [630, 250, 60]}, tag: wood}
  - {name: hurdle, box: {min: [1400, -250, 0], max: [1430, 250, 100]}, tag: wood}
  - {name: hurdle, box: {min: [2200, -250, 0], max: [2230, 250, 125]}, yaw: 30, tag: wood}
  - {name: hurdle, box: {min: [3000, -250, 0], max: [3040, 250, 220]}, tag: wood}

  # Blocks to mantle.
  - {name: block, box: {min: [600, 550, 0], max: [900, 1050, 100]}, tag: stone}
  - {name: block, box: {min: [1600, 550, 0], max: [1900, 1050, 175]}, tag: stone}
  - {name: block, box: {min: [2600, 550, 0], max: [2900, 1050, 275]}, tag: stone}

  # A terrace with a parapet to vault.
  - {name: terrace_steps, stairs: {min: [400, -1050, 0], max: [800, -550, 200]}, steps: 10, tag: stone}
  - {name: terrace, box: {min: [800, -1050, 0], max: [1600, -550, 200]}, tag: stone}
  - {name: parapet, box: {min: [1570, -1050, 200], max: [1600, -550, 300]}, tag: brick}

  # A wall with two windows. The southern one is too low to pass.
  - {name: wall, box: {min: [600, -2200, 0], max: [640, -1300, 100]}, tag: brick}
  - {name: wall, box: {min: [600, -1480, 100], max: [640, -1300, 330]}, tag: brick}
  - {name: wall, box: {min: [600, -1860, 100], max: [640, -1720, 330]}, tag: brick}
  - {name: wall, box: {min: [600, -2100, 220], max: [640, -1860, 330]}, tag: brick}
  - {name: wall, box: {min: [600, -2200, 100], max: [640, -2100, 330]}, tag: brick}
  - {name: wall, box: {min: [600, -2200, 330], max: [640, -1300, 420]}, tag: brick}

  # A cart that sways, and a block that turns.
  - {name: cart, box: {min: [600, 1450, 0], max: [900, 1950, 150]}, motion: {sway: [0, 200, 0], period: 6}}
  - {name: turning_block, box: {min: [1700, 1500, 0], max: [2100, 1900, 150]}, motion: {spin: 30}}
