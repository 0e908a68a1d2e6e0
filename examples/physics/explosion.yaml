# A bomb is thrown at the stack. It goes off, and the crates fly.
version: 1
level: physics_yard
duration: 10
start: stack
inputs:
  - {at: 0.5, do: [{add_body: {name: bomb, sphere: {center: [260, 700, 150], radius: 12}, body: {mass: 1, velocity: [400, 0, 100]}}}]}
  - {at: 1.5, do: [{remove_body: bomb}, {radial_impulse: {center: [580, 700, 12], radius: 400, speed: 900}}]}

expect:
  - {at: 1.4, that: "body('bomb').exists && body('stack_5').position.z > 260"}
  - finally: "!body('bomb').exists && body('stack_5').position.z < 100 && body('stack_5').asleep"
