# A moving platform, which carries whoever stands on it and pushes aside whoever is in its way.
# Start it within 5 m of a line tagged `platform`, and its centre follows that through anything: round and
# round if the line ends where it began, and otherwise to and fro. With no line, the stick moves it.
version: 1

shape: {box: {length: 400, width: 300, height: 30}}

settings: {immovable: true}

define:
  platform_speed: 200
  platform_turn_rate: 45
  platform_wait: 1          # seconds at each end

vars:
  way: 1                    # towards the line's last point, or -1

probes:
  line: {nearest: platform, reach: 500}
  next: {nearest: platform, reach: 500, along: "way * platform_speed * dt"}
  ahead: {nearest: platform, reach: 500, along: way}

start_mode: following

modes:
  following:
    type: scripted
    moves_by: noclip
    moves_with: line
    velocity: "since_fired('turn_back') < platform_wait ? [0, 0, 0] : clamp((next.point - position) / dt, 0, platform_speed)"
    facing: line.direction
    turn_rate: platform_turn_rate
  steered:
    type: scripted
    moves_by: free
    moves_with: nothing
    velocity: "approach(velocity, input.move * platform_speed, 4 * platform_speed * dt)"
    facing: input.move
    turn_rate: platform_turn_rate

transitions:
  lose_line: {from: following, to: steered, when: "!line.hit"}
  find_line: {from: steered, to: following, when: line.hit}

actions:
  turn_back:
    from: following
    when: "line.hit && distance(ahead.point, position) < 0.001"
    do: [{set: {way: "-way"}}]
