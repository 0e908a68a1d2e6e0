// The side of Rapier's KinematicCharacterController.

import Rapier from '@dimforge/rapier3d-compat';

/** @param {import('./crowd.js').Work} work @returns {Promise<import('./crowd.js').Side>} */
export async function start({ corners, spawns, dt, radius, halfHeight, speed, jumpSpeed, gravity, stepHeight, slope }) {
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: -gravity, z: 0 }), controller = world.createCharacterController(0.02);
  world.createCollider(Rapier.ColliderDesc.trimesh(corners, Uint32Array.from({ length: corners.length / 3 }, (_, i) => i)));
  world.step();
  controller.setMaxSlopeClimbAngle(slope);
  controller.setMinSlopeSlideAngle(slope);
  controller.enableAutostep(stepHeight, 0.02, false);
  controller.enableSnapToGround(stepHeight);
  controller.setNormalNudgeFactor(0.01); // faster than the default

  // The world is not stepped again, so the characters never enter its broad phase, and cost each other nothing.
  const crowd = spawns.map(([x, y, z]) => ({
    collider: world.createCollider(Rapier.ColliderDesc.capsule(halfHeight - radius, radius).setTranslation(x, y, z)),
    position: { x, y, z }, rising: 0, grounded: false,
  }));
  const move = { x: 0, y: 0, z: 0 };
  return {
    respawn(i) {
      const { collider, position } = crowd[i];
      [position.x, position.y, position.z] = spawns[i];
      collider.setTranslation(position);
      crowd[i].rising = 0;
    },
    steer(i, x, z, jumps) {
      const character = crowd[i], { collider, position } = character;
      if (character.grounded && character.rising < 0.1) character.rising = jumps ? jumpSpeed : 0;
      character.rising -= gravity * dt;
      move.x = x * speed * dt;
      move.y = character.rising * dt;
      move.z = z * speed * dt;
      controller.computeColliderMovement(collider, move);
      controller.computedMovement(move);
      position.x += move.x;
      position.y += move.y;
      position.z += move.z;
      collider.setTranslation(position);
      character.grounded = controller.computedGrounded();
    },
    read(i, into, at) {
      const { position, grounded } = crowd[i];
      into[at] = position.x;
      into[at + 1] = position.y;
      into[at + 2] = position.z;
      return grounded;
    },
  };
}
