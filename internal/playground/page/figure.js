// Poses a jointed figure from a character's animation data.
// Points are in standing heights from its feet: forward, left and up.

import { X, Y, Z, add, clamp, compose, cross, distance, dot, mix, pointing, rotate, scale, sub, unit } from './maths.js';

/** @import { Vec } from './maths.js' */
/** @import { DrawnCharacter, Figure, Limb } from './protocol.js' */
/** @typedef {{hips: Vec, spine: Vec, feet: Vec[], hands: Vec[]}} Stance The spine is a direction, and hands are from the shoulders. */

const legBone = 0.235, armBone = 0.165, spineLength = 0.3, headRadius = 0.078;
const hipWidth = 0.058, shoulderWidth = 0.125, ankle = 0.035;
/** The speed, in heights a second, at which strides are longest. */
const fullStride = 3;
const sides = [1, -1];

/** @type {(figure: Figure, side: number) => number} The angle of one side's cycle. */
const cycle = ({ phase }, side) => Math.PI * (2 * phase + (side > 0 ? 0 : 1));

/** @type {(figure: Figure, hipHeight: number, stoop: number) => Stance} */
function running(figure, hipHeight, stoop) {
  const level = [figure.velocity[0], figure.velocity[1], 0], way = unit(level), effort = Math.sqrt(clamp(Math.hypot(...level) / fullStride, 0, 1));
  const lean = add(figure.lean, way, 0.2 * effort), bounce = effort * (0.018 * Math.cos(2 * cycle(figure, 1)) + 0.04);
  return {
    hips: add([-0.08 * stoop, 0, hipHeight * (1 - 2 * bounce)], figure.lean, 0.15),
    spine: add([stoop, 0, 1], lean),
    feet: sides.map((side) => {
      const angle = cycle(figure, side), lift = effort * hipHeight * 0.42 * Math.max(Math.cos(angle + 0.6), 0);
      return add([0, side * (0.07 + 0.02 * stoop), ankle + lift], way, effort * (0.5 * hipHeight * Math.sin(angle) - 0.04));
    }),
    hands: sides.map((side) => {
      const swing = -effort * Math.sin(cycle(figure, side));
      return [0.03 + 0.04 * effort + 0.05 * stoop + 0.17 * swing, side * 0.03, -0.32 + 0.12 * effort + 0.05 * swing + 0.1 * stoop];
    }),
  };
}

/** @type {Record<'crouch' | 'air' | 'swim' | 'slide' | 'climb' | 'vault', (figure: Figure, room: number) => Stance>} Room is the shape's present height. */
const stances = {
  crouch: (figure, room) => running(figure, clamp(0.36 * room, 0.15, 0.4), clamp(4 * (0.95 - room), 0.3, 2)),
  air({ velocity, lean }) {
    const rising = clamp(0.5 + velocity[2] / 4, 0, 1);
    return {
      hips: [0, 0, 0.5],
      spine: add([0.12, 0, 1], lean),
      feet: [[0.1 + 0.04 * rising, 0.08, 0.06 + 0.18 * rising], [-0.1 - 0.08 * rising, -0.08, 0.1]],
      hands: sides.map((side) => [-0.14 * side * rising, side * (0.26 - 0.14 * rising), 0.08 - 0.2 * rising]),
    };
  },
  swim(figure) {
    const prone = clamp(Math.hypot(...figure.velocity) / 1.2, 0, 1), spine = unit(mix(Z, add(unit(figure.velocity), [0.3, 0, 0.3]), prone));
    const belly = unit(cross(Y, spine)), hips = add([0, 0, 0.5 + 0.08 * prone], spine, -0.05 * prone);
    return {
      hips, spine,
      feet: sides.map((side) => add(add(add(hips, spine, -0.43), belly, 0.08 * Math.sin(3 * cycle(figure, side))), Y, side * 0.07)),
      hands: sides.map((side) => {
        const angle = cycle(figure, 1);
        return add(add(scale(spine, prone * (0.1 + 0.2 * Math.cos(angle)) - 0.05), belly, 0.1), Y, side * (0.14 + 0.1 * Math.sin(angle)));
      }),
    };
  },
  slide: () => ({ hips: [0, 0, 0.11], spine: [-1, 0, 0.75], feet: [[0.45, 0.06, ankle], [0.22, -0.1, ankle]], hands: [[0.22, 0.1, 0], [-0.05, -0.12, -0.26]] }),
  climb: (figure) => ({
    hips: [0, 0, 0.49],
    spine: [0.12, 0, 1],
    feet: sides.map((side) => [0.12, side * 0.08, 0.14 + 0.1 * Math.sin(cycle(figure, side))]),
    hands: sides.map((side) => [0.12, 0, 0.2 - 0.08 * Math.sin(cycle(figure, side))]),
  }),
  vault: () => ({ hips: [-0.04, 0, 0.3], spine: [0.9, -0.3, 1], feet: [[0.24, 0.26, 0.1], [0.04, 0.18, 0.05]], hands: [[0.05, 0.28, 0.06], [0.02, -0.02, -0.33]] }),
};

/** @type {(a: Stance, b: Stance, share: number) => Stance} */
const blend = (a, b, share) => ({
  hips: mix(a.hips, b.hips, share),
  spine: mix(unit(a.spine), unit(b.spine), share),
  feet: a.feet.map((foot, i) => mix(foot, b.feet[i], share)),
  hands: a.hands.map((hand, i) => mix(hand, b.hands[i], share)),
});

/**
 * Returns the joint and the end of two equal bones that reach for a target, and bend one way.
 * @type {(root: Vec, target: Vec, bone: number, bend: Vec) => Vec[]}
 */
function reach(root, target, bone, bend) {
  const way = unit(sub(target, root)), half = Math.min(distance(root, target) / 2, bone);
  return [add(add(root, way, half), unit(add(bend, way, -dot(bend, way))), Math.sqrt(bone * bone - half * half)), add(root, way, 2 * half)];
}

/**
 * Returns the capsules that a character's figure is drawn with.
 * @type {(character: DrawnCharacter, figure: Figure) => Limb[]}
 */
export function limbsOf({ centre, rotation, half }, figure) {
  let stance = running(figure, 0.5, 0), total = 1;
  const names = /** @type {(keyof typeof stances)[]} */ (Object.keys(stances)).filter((name) => figure[name] > 0.01);
  for (const name of names) total -= figure[name];
  for (const name of names) stance = blend(stance, stances[name](figure, 2 * half[2] / figure.height), figure[name] / (total = Math.max(total, 0) + figure[name]));

  const { height } = figure, sole = add(centre, rotate(rotation, Z), -half[2]);
  /** @type {(from: Vec, to: Vec, radius: number, shade?: number) => Limb} */
  const bone = (from, to, radius, shade = 1) => ({
    centre: add(sole, rotate(rotation, mix(from, to, 0.5)), height),
    rotation: compose(rotation, pointing(sub(to, from))),
    shape: 'capsule', half: scale([radius, radius, radius + distance(from, to) / 2], height), shade,
  });
  const { hips } = stance, spine = unit(stance.spine), chest = add(hips, spine, spineLength), belly = unit(cross(Y, spine)), across = cross(spine, belly);
  const head = add(chest, unit(add(spine, Z, 0.5)), 0.118);
  return [
    { ...bone(head, head, headRadius), head: true },
    bone(add(hips, spine, 0.05), add(chest, spine, -0.07), 0.074),
    bone(add(add(chest, spine, -0.04), across, -0.06), add(add(chest, spine, -0.04), across, 0.06), 0.066),
    bone(add(hips, across, -0.04), add(hips, across, 0.04), 0.064, 0.8),
    ...sides.flatMap((side, i) => {
      const hip = add(hips, across, side * hipWidth), shoulder = add(add(chest, spine, -0.015), across, side * shoulderWidth);
      const [knee, foot] = reach(hip, stance.feet[i], legBone, add(add(belly, spine, 0.9 * (1 - figure.swim)), X, 0.5 * (1 - figure.swim)));
      const [elbow, hand] = reach(shoulder, add(shoulder, stance.hands[i]), armBone, add(add(scale(belly, -1), Y, side * 0.5), Z, -0.3));
      const toe = add(foot, unit(mix(cross(Y, unit(sub(knee, foot))), X, foot[2] < 2 * ankle ? 1 : 0)), 0.06);
      return [bone(hip, knee, 0.05, 0.8), bone(knee, foot, 0.038, 0.8), bone(foot, toe, ankle, 0.35), bone(shoulder, elbow, 0.034), bone(elbow, hand, 0.03)];
    }),
  ];
}
