# Unreal's Character Movement Component, with its defaults, except that crouching is allowed.
# The defaults are those of the settings themselves, so none is repeated here.
# It also has the slide of the Game Animation Sample; `start_slide: null` takes that out.
version: 1

modifiers:
  crouching:
    type: stance
    while: "input.crouch && settings.can_crouch && mode != 'flying' && mode != 'swimming'"
  # It changes no setting. It lasts through a fall, whose air control is as fast crouched as standing.
  crouch_walking:
    while: "crouched && mode != 'sliding' && (grounded && time_in_mode > 0 || active('crouch_walking'))"

modes:
  walking: {type: walking}
  falling: {type: falling}
  flying: {type: flying}
  swimming: {type: swimming}
  sliding:
    type: sliding
    settings: {can_walk_off_ledges_when_crouching: true}
  none: {type: none}

transitions:
  start_slide:
    from: walking
    to: sliding
    # Crouch at a run, or crouch in the air and land faster than a crouched walk.
    when: >-
      crouched && input.crouch && own_speed > 380 && since('sliding') >= 0.75
      && (!was_crouched || time_in_mode == 0 && !active('crouch_walking') && own_speed > settings.max_walk_speed_crouched + 1)
  end_slide:
    from: sliding
    to: walking
    when: "!input.crouch || !crouched || own_speed <= 200"

actions:
  jump:
    from: [walking, falling]
    # The first jump needs a floor, or coyote time. Falling without a jump uses it up.
    when: >-
      pressed.jump && !crouched && settings.jump_max_count > 0 && (
        grounded || (jump_count == 0 && since_grounded < settings.coyote_time) || max(jump_count, 1) < settings.jump_max_count
      )
    do: [{jump: {}}]
