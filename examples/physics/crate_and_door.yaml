# One character pushes a crate along, and another walks through a door, which swings aside.
version: 1
level: physics_yard
duration: 6
inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 2, move: [0, 0, 0]}

characters:
  - name: pusher
    start: crates
    expect:
      - finally: "body('crate').position.x > 800 && body('crate').asleep"
      - always: "body('heavy_crate').speed < 5"
  - name: visitor
    start: door
    expect:
      - eventually: "abs(body('door').yaw) > 60"
      - finally: "position.x > 800"
