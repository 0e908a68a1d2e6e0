# Jump pad: a volume tagged `jump_pad` throws whoever touches it up, and the way that it faces.
version: 1

define:
  jump_pad_height: 1150
  jump_pad_speed: 330

actions:
  jump_pad:
    when: "(grounded || mode == 'falling') && touching('jump_pad')"
    cooldown: 0.5
    do:
      - launch:
          # The speed that reaches a height h is √(2gh), so it works under any gravity.
          velocity: "volume('jump_pad').forward * jump_pad_speed + up * sqrt(2 * length(gravity) * jump_pad_height)"
          replace_horizontal: true
          replace_vertical: true
      - modifier: thrown
      - emit: jump_pad

modifiers:
  # On the way up, the stick would only spoil the aim.
  thrown: {duration: 0.9, stacks: 1, multiply: {air_control: 0}}
