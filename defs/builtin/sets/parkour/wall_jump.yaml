# Wall jump: press jump in the air beside a wall to kick off it.
version: 1

# Four short sweeps find a wall on any side. A probe costs nothing until it is read, and
# these are read only after a press.
probes:
  kick_front: {toward: forward, reach: 25}
  kick_back: {toward: back, reach: 25}
  kick_right: {toward: right, reach: 25}
  kick_left: {toward: left, reach: 25}

define:
  # A miss has a zero normal, so it adds nothing.
  kick_normal: "normalize(kick_front.normal + kick_back.normal + kick_right.normal + kick_left.normal)"
  kick_speed: 480

actions:
  wall_jump:
    from: falling
    priority: 2                 # before a double jump, which then finds the press spent
    when: "pressed.jump && length(flatten(kick_normal)) > 0.9"
    cooldown: 0.2
    do:
      - launch:
          # Keep the speed along the wall, and replace the rest.
          velocity: "flatten(flatten(velocity, kick_normal) + kick_normal * kick_speed) + up * settings.jump_z_velocity * 1.1"
          replace_horizontal: true
          replace_vertical: true
      - modifier: kicked_off
      - emit: wall_jump

modifiers:
  # With full air control, the player could steer straight back and climb a single wall.
  kicked_off: {duration: 0.35, stacks: 1, multiply: {air_control: 0.1}}
