// The vertices of the few shapes that are not part of the level.

const quad = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];

// A character's corner is a normal and then a side. It lies at normal × rounding + side × core, in the shader's terms.

/**
 * Turns a profile about Z, and then makes that another axis.
 * @param {{pitch: number, out: number, up: number}[]} profile From the bottom: the normal's pitch, and the side.
 * @param {number} axis
 * @param {number} around How many slices it has.
 */
function lathe(profile, axis = 2, around = 32) {
  const vertices = [];
  /** @param {number[]} v */
  const laid = (v) => [0, 1, 2].map((i) => v[(i + 5 - axis) % 3]);
  for (let ring = 0; ring + 1 < profile.length; ring++) {
    for (let slice = 0; slice < around; slice++) {
      for (const [across, next] of quad) {
        const { pitch, out, up } = profile[ring + next], yaw = (slice + across) / around * 2 * Math.PI, x = Math.cos(yaw), y = Math.sin(yaw);
        vertices.push(...laid([x * Math.cos(pitch), y * Math.cos(pitch), Math.sin(pitch)]), ...laid([x * out, y * out, up]));
      }
    }
  }
  return new Float32Array(vertices);
}

/**
 * A sphere cut at its equator, whose halves move apart along an axis.
 * @param {number} axis
 * @param {number} rings Of each half.
 */
export function capsule(axis, rings = 10) {
  return lathe([-1, 1].flatMap((up) => Array.from({ length: rings + 1 }, (_, i) => ({ pitch: (i / rings + (up - 1) / 2) * Math.PI / 2, out: 0, up }))), axis, 3 * rings + 2);
}

export const cylinder = () =>
  lathe([[-1, 0, -1], [-1, 1, -1], [0, 1, -1], [0, 1, 1], [1, 1, 1], [1, 0, 1]].map(([quarters, out, up]) => ({ pitch: quarters * Math.PI / 2, out, up })));

export function box() {
  const corners = cube();
  return new Float32Array(Array.from({ length: corners.length / 3 }, (_, i) => {
    const face = Math.floor(i / quad.length);
    return [...[0, 1, 2].map((axis) => (axis === face >> 1 ? 2 * (face % 2) - 1 : 0)), ...corners.slice(3 * i, 3 * i + 3)];
  }).flat());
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
