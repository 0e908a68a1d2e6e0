# A moving platform, which carries whoever stands on it and pushes aside whoever is in its way.
# Start it within 5 m of a line, and its centre follows the nearest through anything: round and round if
# the line ends where it began, and otherwise to and fro. With no line, the stick moves it, until it comes
# near one that is tagged `platform`.
version: 1

shape: {box: {length: 400, width: 300, height: 30}}

settings: {immovable: true}

define:
  platform_speed: 200
  platform_turn_rate: 45
  platform_wait: 1          # seconds at each end
  pace: "since_fired('turn_back') < platform_wait ? 0 : way * platform_speed"
  off_mark: "distance(mark.point, position)"
  past_end: "abs(mark.remaining - to_go) > 0.001"

vars:
  way: 1                    # towards the line's last point, or -1
  to_go: {start: 0, per_second: "-pace"}    # cm to that point, which tells two passes apart where a line meets itself

probes:
  line: {nearest: "*", reach: 500}
  mark: {nearest: "*", reach: 500, along: "line.remaining - to_go"}
  track: {nearest: platform, reach: 500}

start_mode: following

modes:
  following:
    type: scripted
    moves_by: noclip
    moves_with: line
    velocity: "clamp((mark.point - position) / dt, 0, platform_speed)"
    facing: mark.direction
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
  find_line: {from: steered, to: following, when: track.hit}

actions:
  find_place:
    from: following
    when: "line.hit && off_mark > platform_speed * dt + 0.01"
    do: [{set: {to_go: "line.remaining - pace * dt"}}]
  turn_back:
    from: following
    when: "line.hit && past_end && off_mark < 0.001"
    do: [{set: {way: "-way", to_go: mark.remaining}}]
  reach_end:
    from: following
    when: "line.hit && past_end"
    do: [{set: {to_go: mark.remaining}}]
