# For characters that the game steers, by the thousand. They follow the level's navmesh
# and not its triangles, which is several times cheaper than walking.
# Give the level the piece `navmesh: auto`, or `navmesh: FILE`; with neither they just walk.
version: 1
extends: cmc

start_mode: nav_walking

settings:
  # Paths give only a direction to move in, so face that way.
  orient_rotation_to_movement: true
  # They still block each other and players. If avoidance alone will do, this is cheaper:
  # collides_with_characters: false

modes:
  # It accelerates and brakes by walking's settings, and stops at the navmesh's edge.
  # Near a piece that moves, was added or was removed, it collides as walking does.
  # A jump or a launch hands over to falling, which lands in walking.
  nav_walking: {type: nav_walking}

transitions:
  # The way back. Whoever lands beside the navmesh, or on a platform, walks until it is on it.
  back_on_navmesh: {from: walking, to: nav_walking, when: on_navmesh}

actions:
  # Only `from` is replaced; the rest of the rule is inherited.
  jump: {from: [nav_walking, walking, falling]}
