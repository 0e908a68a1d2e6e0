# Double jump: one more jump in the air, which also changes direction.
version: 1

settings:
  jump_max_count: 2

actions:
  # The set's own `jump` action would make the second jump too. This one has a higher
  # priority, so it is tried first and spends the press.
  double_jump:
    from: falling
    priority: 1
    when: >-
      pressed.jump && !crouched && jump_count < settings.jump_max_count
      && (jump_count > 0 || since_grounded >= settings.coyote_time)
    do:
      # Keep the speed, but send it where the stick points.
      - apply_velocity: "length(flatten(input.move)) > 0.3 ? normalize(flatten(input.move)) * max(speed, 300) : flatten(velocity)"
      - jump: {}
      - emit: double_jump
