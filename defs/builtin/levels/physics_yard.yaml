# A yard of rigid bodies. Lanes run east and west from a central walk, one thing to try in each.
# Lengths are in centimetres and masses in kg, the floor is at z = 0, and +X is east.
version: 1
name: physics_yard

# A place is the centre of a standing capsule, so 90.15 above what it stands on.
places:
  spawn: {position: [-300, 0, 90.15], yaw: 0}
  crates: {position: [200, 0, 90.15], yaw: 0}
  stack: {position: [200, 700, 90.15], yaw: 0}
  door: {position: [200, -700, 90.15], yaw: 0}
  seesaw: {position: [200, 1400, 90.15], yaw: 0}
  balls: {position: [200, -1400, 90.15], yaw: 0}
  raft: {position: [-600, 0, 90.15], yaw: 180}
  heavy_ball: {position: [-1650, -1200, 290.15], yaw: 0}
  pendulum: {position: [-400, 1200, 90.15], yaw: 180}

pieces:
  # The floor, in four parts around the pool, and the wall around it all.
  - {name: floor, box: {min: [-800, -1900, -100], max: [2000, 1900, 0]}}
  - {name: floor, box: {min: [-2400, -1900, -100], max: [-1900, 1900, 0]}}
  - {name: floor, box: {min: [-1900, -1900, -100], max: [-800, -450, 0]}}
  - {name: floor, box: {min: [-1900, 450, -100], max: [-800, 1900, 0]}}
  - {name: boundary, box: {min: [-2460, -1960, -100], max: [2060, -1900, 400]}}
  - {name: boundary, box: {min: [-2460, 1900, -100], max: [2060, 1960, 400]}}
  - {name: boundary, box: {min: [-2460, -1900, -100], max: [-2400, 1900, 400]}}
  - {name: boundary, box: {min: [2000, -1900, -100], max: [2060, 1900, 400]}}

  # Crates, from one that a walk sends flying to one that is for standing on.
  - {name: crate, box: {min: [500, -30, 0], max: [560, 30, 60]}, tag: wood, body: {mass: 20}}
  - {name: light_crate, box: {min: [500, 140, 0], max: [550, 190, 50]}, yaw: 20, tag: wood, body: {mass: 2}}
  - {name: big_crate, box: {min: [600, -260, 0], max: [700, -160, 100]}, tag: wood, body: {mass: 80}}
  - {name: heavy_crate, box: {min: [1100, -260, 0], max: [1260, -100, 80]}, tag: metal, body: {mass: 2000}}
  - {name: barrel, cylinder: {min: [900, 150, 0], max: [960, 210, 90]}, tag: metal, body: {mass: 25}}
  - name: rock
    hull: [[-45, -30, 0], [40, -40, 0], [50, 25, 0], [-20, 45, 0], [-50, 0, 35], [30, -30, 50], [35, 20, 55], [-15, 15, 70]]
    offset: [1300, 150, 0]
    tag: stone
    body: {mass: 150}

  # A stack of five to knock over.
  - {name: stack_1, box: {min: [600, 670, 0], max: [660, 730, 60]}, tag: wood, body: {mass: 10}}
  - {name: stack_2, box: {min: [600, 670, 60], max: [660, 730, 120]}, yaw: 8, tag: wood, body: {mass: 10}}
  - {name: stack_3, box: {min: [600, 670, 120], max: [660, 730, 180]}, yaw: -5, tag: wood, body: {mass: 10}}
  - {name: stack_4, box: {min: [600, 670, 180], max: [660, 730, 240]}, yaw: 12, tag: wood, body: {mass: 10}}
  - {name: stack_5, box: {min: [600, 670, 240], max: [660, 730, 300]}, tag: wood, body: {mass: 10}}

  # A door that swings both ways.
  - {name: door_wall, box: {min: [590, -1000, 0], max: [610, -765, 280]}, tag: brick}
  - {name: door_wall, box: {min: [590, -635, 0], max: [610, -400, 280]}, tag: brick}
  - {name: door_wall, box: {min: [590, -765, 225], max: [610, -635, 280]}, tag: brick}
  - name: door
    box: {min: [597, -758, 2], max: [603, -640, 220]}
    tag: wood
    body: {mass: 30, spin_damping: 1.5, hinge: {at: [600, -752, 0], axis: [0, 0, 1], limits: [-85, 85]}}

  # A seesaw, with its near end down.
  - {name: fulcrum, hull: [[770, 1350, 0], [830, 1350, 0], [770, 1450, 0], [830, 1450, 0], [800, 1350, 45], [800, 1450, 45]], tag: stone}
  - name: seesaw
    box: {min: [500, 1330, 50], max: [1100, 1470, 60]}
    pitch: 9.5
    tag: wood
    body: {mass: 60, spin_damping: 0.5, hinge: {at: [800, 1400, 55], axis: [0, 1, 0], friction: 200000}}

  # Balls to kick.
  - {name: ball, sphere: {center: [550, -1400, 30], radius: 30}, body: {mass: 2, bounce: 0.6}}
  - {name: small_ball, sphere: {center: [700, -1250, 15], radius: 15}, body: {mass: 0.5, bounce: 0.75}}
  - {name: beach_ball, sphere: {center: [850, -1550, 60], radius: 60}, body: {mass: 1.5, bounce: 0.5, damping: 0.4}}
  - {name: log, capsule: {center: [1300, -1400, 25], radius: 25, half_height: 120}, roll: 90, tag: wood, body: {mass: 60}}

  # A heavy ball on a hill. Push it off, and it rolls down the slope at whoever is there.
  - {name: hill_stairs, stairs: {min: [-2200, -1400, 0], max: [-1800, -1000, 200]}, steps: 10, tag: stone}
  - {name: hill, box: {min: [-1800, -1400, 0], max: [-1400, -1000, 200]}, tag: stone}
  - {name: slope, ramp: {min: [-1400, -1400, 0], max: [-600, -1000, 200]}, yaw: 180, tag: stone}
  - {name: heavy_ball, sphere: {center: [-1450, -1200, 270], radius: 70}, tag: metal, body: {mass: 400}}

  # A weight that hangs from a frame.
  - {name: frame, box: {min: [-1020, 930, 0], max: [-980, 970, 400]}, tag: stone}
  - {name: frame, box: {min: [-1020, 1430, 0], max: [-980, 1470, 400]}, tag: stone}
  - {name: frame, box: {min: [-1020, 930, 400], max: [-980, 1470, 440]}, tag: stone}
  - name: rod
    capsule: {center: [-1000, 1200, 272], radius: 6, half_height: 118}
    tag: metal
    body: {mass: 10, cone: {at: [-1000, 1200, 390], swing: 75}}
  - name: pendulum
    sphere: {center: [-1000, 1200, 115], radius: 45}
    tag: metal
    body: {mass: 50, damping: 0.1, cone: {at: [-1000, 1200, 160], to: rod, swing: 30}}

  # A pool 250 cm deep, with steps out of it and a raft.
  - {name: pool_bed, box: {min: [-1960, -510, -310], max: [-740, 510, -250]}, tag: tile}
  - {name: pool_side, box: {min: [-1960, -510, -250], max: [-740, -450, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-1960, 450, -250], max: [-740, 510, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-1960, -450, -250], max: [-1900, 450, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-800, -450, -250], max: [-740, 450, -100]}, tag: tile}
  - {name: pool_steps, stairs: {min: [-1200, 250, -250], max: [-800, 450, 0]}, steps: 10, tag: tile}
  - {name: pool, water: {min: [-1900, -450, -250], max: [-800, 450, -20]}}
  - {name: raft, box: {min: [-1130, -125, -30], max: [-830, 125, 0]}, tag: wood, body: {mass: 750}}
