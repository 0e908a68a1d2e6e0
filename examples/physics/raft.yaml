# The character steps on to the raft, which sinks a little under it. A push then takes both out into the pool.
version: 1
level: physics_yard
duration: 8
start: raft
inputs:
  - {at: 0, move: [-1, 0, 0]}
  - {at: 0.7, move: [0, 0, 0]}
  - {at: 4, do: [{push_body: {name: raft, velocity: [-500, 0, 0]}}]}

expect:
  - {always: "ground.body && ground.mass == 750", after: 2}
  - {at: 4, that: "body('raft').position.z < -15.5"}
  - finally: "position.x < -1030 && !in_water"
