// Says how much of each motion a character shows, from its animation data.

import { MathUtils } from 'three';

/** @typedef {'idle' | 'walk' | 'run' | 'sprint' | 'crouch' | 'sneak' | 'fall' | 'tread' | 'swim' | 'push'} Motion */

/** How far, in metres, one cycle of each motion goes. All share one phase, so that the feet agree in a blend. @type {Partial<Record<Motion, number>>} */
export const strides = { walk: 1.4, run: 3.9, sprint: 5.2, sneak: 1.7, swim: 2.6, push: 1.6 };

const { inverseLerp, clamp, damp } = MathUtils;

/** @param {number} value @param {number} from @param {number} to */
const ramp = (value, from, to) => clamp(inverseLerp(from, to, value), 0, 1);

/**
 * @param {import('@footwork-go/footwork').Character} character @param {import('@footwork-go/footwork').AnimationData} data
 * @returns {Partial<Record<Motion, number>>}
 */
function wanted({ mode, grounded, crouched }, { gait, speed }) {
  const moving = ramp(speed, 0.05, 0.9), running = ramp(speed, 1.4, 3.5), sprinting = ramp(speed, 4.8, 7);
  if (mode === 'swimming') return { tread: 1 - moving, swim: moving };
  if (mode === 'sliding') return { crouch: 1 };
  if (!grounded && mode !== 'wall_running') return { fall: 1 };
  if (crouched) return { crouch: 1 - moving, sneak: moving };
  if (gait === 'push') return { push: 1 };
  return { idle: 1 - moving, walk: moving - running, run: running - sprinting, sprint: sprinting };
}

export class Blend {
  /** They add up to 1. @type {Record<Motion, number>} */
  weights = { idle: 1, walk: 0, run: 0, sprint: 0, crouch: 0, sneak: 0, fall: 0, tread: 0, swim: 0, push: 0 };
  motions = /** @type {Motion[]} */ (Object.keys(this.weights));
  /** From 0 to 1, through a stride. */
  phase = 0;
  /** In seconds, for the motions that go nowhere. */
  time = 0;
  /** Into a turn, in radians to the left. */
  lean = 0;

  /** @param {number} elapsed @param {import('@footwork-go/footwork').Character} character @param {import('@footwork-go/footwork').AnimationData} data */
  update(elapsed, character, data) {
    const goal = wanted(character, data);
    let stride = 0, striding = 0;
    for (const motion of this.motions) {
      const weight = this.weights[motion] = damp(this.weights[motion], goal[motion] ?? 0, 12, elapsed);
      stride += weight * (strides[motion] ?? 0);
      striding += motion in strides ? weight : 0;
    }
    if (striding > 1e-3) this.phase = (this.phase + elapsed * data.speed * striding / stride) % 1;
    this.time += elapsed;
    this.lean = damp(this.lean, character.grounded ? clamp(data.turnRate * data.speed / 8000, -0.2, 0.2) : 0, 8, elapsed);
  }
}
