// A jetpack, as a Footwork plugin. From the top of the repository:
//
//   npm ci --prefix examples/plugins/jetpack
//   footwork run examples/plugins/jetpack/scenario.yaml --plugin-dir examples/plugins/jetpack
//
// JavaScript never fuses arithmetic, so + - * / and Math.sqrt give the same bits everywhere.
// Math.sin, exp, pow and hypot may not.
import { serve } from "./serve.mjs";

/** @typedef {import("./serve.mjs").Vector} Vector */

/** @type {(a: Vector, b: Vector, scale: number) => Vector} */
const addScaled = (a, b, scale) => [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The exhaust pushes back off a floor that is nearer than this, in cm. */
const cushionHeight = 200;

/** @type {(name: string, value: number, unit: string, help: string) => object} */
const amount = (name, value, unit, help) => ({ name, kind: "KIND_NUMBER", defaultValue: String(value), min: 0, unit, help });

const description = {
  name: "jetpack",
  help: "Flies on a jet that takes a moment to spool up, until its fuel is gone.",
  version: "1",
  movesBy: "air",
  onLand: "walking",
  readings: ["dt", "velocity", "up", "gravity", "move"],
  parameters: [
    amount("thrust", 1800, "cm/s²", "Upward push at full throttle."),
    amount("spool", 5, "1/s", "How fast the throttle opens."),
    amount("max_rise", 600, "cm/s", "The jet pushes no faster upwards than this."),
    amount("control", 1200, "cm/s²", "How hard the stick pushes sideways."),
    amount("drag", 1.5, "1/s", "Slows sideways flight."),
    amount("cushion", 0.5, "", "The share by which thrust grows just over a floor."),
    amount("burn", 40, "1/s", "Fuel used at full throttle."),
    { name: "on_empty", kind: "KIND_MODE", defaultValue: "falling", help: "The mode to go to when the fuel is gone." },
  ],
  memory: [
    { name: "throttle", kind: "KIND_NUMBER" },
    { name: "fuel", kind: "KIND_NUMBER", variable: true },
  ],
  probes: [{ name: "below", toward: "down", reach: String(cushionHeight) }],
};

serve(description, (row, [onEmpty], note) => {
  // A row is read in the order of the description.
  const [dt, velocity, up, gravity, move] = [row.number(), row.vector(), row.vector(), row.vector(), row.vector()];
  const [thrust, spool, maxRise, control, drag, cushion, burn] = row.numbers(7);
  let [throttle, fuel] = row.numbers(2);
  const below = row.probe();

  throttle = fuel > 0 ? Math.min(throttle + spool * dt, 1) : 0;
  fuel = Math.max(fuel - burn * throttle * dt, 0);
  if (fuel === 0) note({ event: "jetpack_empty", nextMode: onEmpty });

  const rise = dot(velocity, up);
  const boost = below.hit ? 1 + cushion * (1 - below.distance / cushionHeight) : 1;
  const enough = Math.max((maxRise - rise) / dt - dot(gravity, up), 0);
  let acceleration = addScaled(gravity, up, Math.min(thrust * throttle * boost, enough));
  acceleration = addScaled(acceleration, addScaled(move, up, -dot(move, up)), control);
  acceleration = addScaled(acceleration, addScaled(velocity, up, -rise), -Math.min(drag, 1 / dt));

  const turn = 0;
  return [...addScaled(velocity, acceleration, dt), ...acceleration, turn, throttle, fuel];
});
