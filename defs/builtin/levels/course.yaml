# The built-in course. Lanes run east and west from a central walk, one obstacle to a lane.
# Lengths are in centimetres, the floor is at z = 0, and +X is east.
version: 1
name: course

# A place is the centre of a standing capsule, so 90.15 above what it stands on.
places:
  spawn: {position: [-300, 0, 90.15], yaw: 0}
  stairs: {position: [300, 0, 90.15], yaw: 0}
  ramps: {position: [300, 700, 90.15], yaw: 0}
  tunnel: {position: [300, -2500, 90.15], yaw: 0}
  slide: {position: [-1100, -2900, 490.15], yaw: 180}
  pool: {position: [-500, 0, 90.15], yaw: 180}
  ice: {position: [-300, -1900, 90.15], yaw: 180}
  lift: {position: [-400, 1000, 90.15], yaw: 180}
  turntable: {position: [-400, 2000, 90.15], yaw: 180}
  swaying_platform: {position: [-200, -1000, 90.15], yaw: 180}
  wall_run: {position: [300, -720, 90.15], yaw: 0}
  wall_jump: {position: [2900, -1700, 90.15], yaw: 0}
  mantle: {position: [300, -1700, 90.15], yaw: 0}
  ladder: {position: [400, 1700, 90.15], yaw: 0}
  zipline: {position: [1060, 1700, 690.15], yaw: 0}
  jump_pad: {position: [300, 2700, 90.15], yaw: 0}
  glide: {position: [1400, 2700, 990.15], yaw: 0}
  double_jump: {position: [2400, -2500, 90.15], yaw: 0}
  gap: {position: [2650, 0, 290.15], yaw: 0}
  dash: {position: [3800, 0, 290.15], yaw: 0}
  cover: {position: [-400, 2900, 90.15], yaw: 180}
  strafing_run: {position: [-3900, -3800, 90.15], yaw: 0}
  # Like the tops of the two towers, these are out of a plain jump's reach.
  far_island: {position: [5200, 0, 290.15], yaw: 180}
  zipline_post: {position: [4920, 1700, 350.15], yaw: 180}

pieces:
  # The floor, in four parts around the pool, and the wall around it all.
  - {name: floor, box: {min: [-1000, -4400, -100], max: [5600, 3600, 0]}}
  - {name: floor, box: {min: [-4400, -4400, -100], max: [-2600, 3600, 0]}}
  - {name: floor, box: {min: [-2600, -4400, -100], max: [-1000, -450, 0]}}
  - {name: floor, box: {min: [-2600, 450, -100], max: [-1000, 3600, 0]}}
  - {name: boundary, box: {min: [-4460, -4460, -100], max: [5660, -4400, 300]}}
  - {name: boundary, box: {min: [-4460, 3600, -100], max: [5660, 3660, 300]}}
  - {name: boundary, box: {min: [-4460, -4400, -100], max: [-4400, 3600, 300]}}
  - {name: boundary, box: {min: [5600, -4400, -100], max: [5660, 3600, 300]}}

  # Stairs of 20 cm up to a walkway. Beyond it lie a gap for a running jump, and one for a dash.
  - {name: stairs, stairs: {min: [800, -200, 0], max: [1200, 200, 200]}, steps: 10, tag: stone}
  - {name: walkway, box: {min: [1200, -200, 0], max: [3100, 200, 200]}, tag: stone}
  - {name: island, box: {min: [3450, -200, 0], max: [4200, 200, 200]}, tag: stone}
  - {name: far_island, box: {min: [4950, -200, 0], max: [5600, 200, 200]}, tag: stone}

  # Ramps of 15°, 30°, 44° and 55° up to one deck. The last is too steep to walk.
  - {name: ramp_15, ramp: {min: [754, 450, 0], max: [1500, 610, 200]}, tag: wood}
  - {name: ramp_30, ramp: {min: [1154, 620, 0], max: [1500, 780, 200]}, tag: wood}
  - {name: ramp_44, ramp: {min: [1293, 790, 0], max: [1500, 950, 200]}, tag: wood}
  - {name: ramp_55, ramp: {min: [1360, 960, 0], max: [1500, 1120, 200]}, tag: wood}
  - {name: ramp_deck, box: {min: [1500, 450, 0], max: [1900, 1120, 200]}, tag: wood}

  # Walls to run along: jump at the left one, then across to the right one.
  - {name: left_wall, box: {min: [800, -620, 0], max: [2200, -560, 520]}, tag: brick}
  - {name: right_wall, box: {min: [1700, -1080, 0], max: [3400, -1020, 620]}, tag: brick}

  # Ledges to mantle, 150 and then 200 cm high, and a chimney to climb by wall jumps.
  - {name: low_ledge, box: {min: [800, -1950, 0], max: [1300, -1450, 150]}, tag: stone}
  - {name: high_ledge, box: {min: [1300, -1950, 0], max: [1900, -1450, 350]}, tag: stone}
  - {name: chimney, box: {min: [3200, -1560, 0], max: [3800, -1360, 800]}, tag: brick}
  - {name: chimney, box: {min: [3200, -2040, 0], max: [3800, -1840, 800]}, tag: brick}

  # A tunnel 130 cm high, and pillars that rise by more than one jump each.
  - {name: tunnel_roof, box: {min: [800, -2700, 130], max: [1400, -2300, 190]}, tag: wood}
  - {name: tunnel_side, box: {min: [800, -2700, 0], max: [1400, -2650, 130]}, tag: wood}
  - {name: tunnel_side, box: {min: [800, -2350, 0], max: [1400, -2300, 130]}, tag: wood}
  - {name: pillar, cylinder: {min: [2950, -2700, 0], max: [3350, -2300, 160]}, tag: stone}
  - {name: pillar, cylinder: {min: [3600, -2700, 0], max: [4000, -2300, 320]}, tag: stone}
  - {name: pillar, cylinder: {min: [4250, -2700, 0], max: [4650, -2300, 480]}, tag: stone}

  # A tower with a ladder, and a zipline from its top. A ladder faces its wall, and reaches
  # a capsule's half-height above the top.
  - {name: ladder_tower, box: {min: [1000, 1480, 0], max: [1450, 1920, 600]}, tag: brick}
  - {name: ladder, volume: {min: [940, 1650, 0], max: [1000, 1750, 690]}, tag: ladder}
  - {name: zipline, line: [[1300, 1700, 850], [4600, 1700, 260]], tag: zipline}
  - {name: zipline_post, box: {min: [4900, 1680, 0], max: [4940, 1720, 260]}, tag: wood}

  # A jump pad that throws the way that it faces, up to a tower to glide from.
  - {name: jump_pad_plate, cylinder: {min: [700, 2600, 0], max: [900, 2800, 8]}, tag: pad}
  - {name: jump_pad, volume: {min: [720, 2620, 0], max: [880, 2780, 120]}, tag: jump_pad}
  - {name: glide_tower, box: {min: [1150, 2450, 0], max: [1750, 2950, 900]}, tag: stone}
  - {name: glide_target, cylinder: {min: [4200, 2400, 0], max: [4800, 3000, 30]}, tag: pad}

  # A pool 300 cm deep, with steps out of it at the near end.
  - {name: pool_bed, box: {min: [-2660, -510, -360], max: [-940, 510, -300]}, tag: tile}
  - {name: pool_side, box: {min: [-2660, -510, -300], max: [-940, -450, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-2660, 450, -300], max: [-940, 510, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-2660, -450, -300], max: [-2600, 450, -100]}, tag: tile}
  - {name: pool_side, box: {min: [-1000, -450, -300], max: [-940, 450, -100]}, tag: tile}
  - {name: pool_steps, stairs: {min: [-1480, 150, -300], max: [-1000, 450, 0]}, steps: 12, tag: tile}
  - {name: pool, water: {min: [-2600, -450, -300], max: [-1000, 450, -20]}}

  # Moving platforms: a lift to a balcony, a turntable, and one that sways between two piers.
  # The lift is a column, so that nobody is caught under it.
  - {name: lift, box: {min: [-1300, 800, -480], max: [-900, 1200, 20]}, motion: {path: [[0, 0, 0], [0, 0, 480]], speed: 150}}
  - {name: balcony, box: {min: [-1900, 750, 0], max: [-1305, 1250, 500]}, tag: brick}
  - {name: turntable, cylinder: {min: [-1700, 1600, 0], max: [-900, 2400, 25]}, motion: {spin: 45}}
  - {name: pier_steps, stairs: {min: [-1000, -1150, 0], max: [-600, -850, 220]}, steps: 11, yaw: 180, tag: wood}
  - {name: pier, box: {min: [-1300, -1150, 0], max: [-1000, -850, 220]}, tag: wood}
  - {name: swaying_platform, box: {min: [-2100, -1150, 200], max: [-1800, -850, 220]}, motion: {sway: [495, 0, 0], period: 6}}
  - {name: pier, box: {min: [-2900, -1150, 0], max: [-2600, -850, 220]}, tag: wood}

  # A sheet of ice. It is as slippery as the set's `surfaces` make it.
  - {name: ice, box: {min: [-2800, -2300, 0], max: [-800, -1500, 4]}, tag: ice}

  # A hill with stairs up and a long slope of 17° down, to slide on.
  - {name: hill_stairs, stairs: {min: [-1000, -3150, 0], max: [-200, -2650, 400]}, steps: 20, yaw: 180, tag: stone}
  - {name: hill, box: {min: [-1900, -3150, 0], max: [-1000, -2650, 400]}, tag: stone}
  - {name: slide_slope, ramp: {min: [-3200, -3150, 0], max: [-1900, -2650, 400]}, tag: wood}

  # Low and high cover.
  - {name: low_cover, box: {min: [-960, 2600, 0], max: [-900, 3300, 110]}, tag: cover}
  - {name: high_cover, box: {min: [-1760, 2700, 0], max: [-1700, 3400, 220]}, tag: cover}
  - {name: low_cover, box: {min: [-2560, 2500, 0], max: [-2500, 3100, 110]}, tag: cover}

  # A clear run of 90 m, with a post every 20 m, to gather speed on.
  - {name: post, cylinder: {min: [-2030, -4330, 0], max: [-1970, -4270, 400]}, tag: pad}
  - {name: post, cylinder: {min: [-30, -4330, 0], max: [30, -4270, 400]}, tag: pad}
  - {name: post, cylinder: {min: [1970, -4330, 0], max: [2030, -4270, 400]}, tag: pad}
  - {name: post, cylinder: {min: [3970, -4330, 0], max: [4030, -4270, 400]}, tag: pad}
