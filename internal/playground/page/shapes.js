// The vertices of the few shapes that are not part of the level.

const quad = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];

/** A unit sphere cut at its equator. Each corner's fourth number, ±1, says which half it moves with to make a capsule. */
export function capsule() {
  const around = 32, rings = 10;
  const profile = [-1, 1].flatMap((half) =>
    Array.from({ length: rings + 1 }, (_, i) => ({ half, pitch: (i / rings + (half - 1) / 2) * Math.PI / 2 })));
  const vertices = [];
  for (let ring = 0; ring + 1 < profile.length; ring++) {
    for (let slice = 0; slice < around; slice++) {
      for (const [across, up] of quad) {
        const { half, pitch } = profile[ring + up], yaw = (slice + across) / around * 2 * Math.PI;
        vertices.push(Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), half);
      }
    }
  }
  return new Float32Array(vertices);
}

/** A cube from -1 to 1. */
export function cube() {
  const faces = [0, 1, 2].flatMap((axis) => [-1, 1].flatMap((side) => quad.flatMap(([u, v]) => {
    const corner = [side, (2 * u - 1) * side, 2 * v - 1];
    return [0, 1, 2].map((i) => corner[(i + 3 - axis) % 3]);
  })));
  return new Float32Array(faces);
}

/** One triangle that covers the screen. */
export const screen = () => new Float32Array([-1, -1, 3, -1, -1, 3]);
