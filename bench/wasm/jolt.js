// The side of jolt-physics, with the settings of ../jolt/crowd.cpp. A tick makes no object in its memory.

import threads from 'node:worker_threads';

/** @typedef {typeof import('jolt-physics').default} JoltModule */

/** @param {string} flavour 'wasm', or 'wasm-multithread', which alone has SIMD. Characters use one thread in both. @returns {Promise<JoltModule>} */
async function load(flavour) {
  // Under Node, the second waits for workers whose script never calls its own start. These call it.
  threads.Worker = class extends threads.Worker {
    /** @param {string | URL} script @param {import('node:worker_threads').WorkerOptions} [options] */
    constructor(script, options) { super(`import(${JSON.stringify(script)}).then((jolt) => jolt.default())`, { ...options, eval: true }); }
  };
  return (await import(`jolt-physics/${flavour}`)).default();
}

/** Its memory is fixed at 128 MB, in which it cannot build the terrain as one mesh. */
const mostTriangles = 125_000;

/** @param {JoltModule} Jolt @param {Float32Array} corners */
function buildMesh(Jolt, corners) {
  const triangles = new Jolt.TriangleList(), triangle = new Jolt.Triangle(), points = [0, 1, 2].map((i) => triangle.get_mV(i));
  triangles.reserve(corners.length / 9);
  for (let at = 0; at < corners.length;) {
    for (const point of points) [point.x, point.y, point.z] = corners.subarray(at, at += 3);
    triangles.push_back(triangle);
  }
  const settings = new Jolt.MeshShapeSettings(triangles);
  for (const spent of [triangles, triangle]) Jolt.destroy(spent);
  settings.mMaxTrianglesPerLeaf = 2;
  const mesh = settings.Create().Get();
  mesh.AddRef();
  Jolt.destroy(settings);
  return mesh;
}

/** @param {JoltModule} Jolt @param {Float32Array} corners */
function buildWorld(Jolt, corners) {
  const settings = new Jolt.JoltSettings(), layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mMaxWorkerThreads = 0;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectLayerPairFilter = new Jolt.ObjectLayerPairFilterTable(1);
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, settings.mObjectLayerPairFilter, 1);
  const world = new Jolt.JoltInterface(settings), system = world.GetPhysicsSystem();
  for (let at = 0; at < corners.length; at += 9 * mostTriangles) {
    const mesh = buildMesh(Jolt, corners.subarray(at, at + 9 * mostTriangles));
    const body = new Jolt.BodyCreationSettings(mesh, new Jolt.RVec3(0, 0, 0), Jolt.Quat.prototype.sIdentity(), Jolt.EMotionType_Static, 0);
    system.GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  }
  system.OptimizeBroadPhase();
  return world;
}

/** @param {import('./crowd.js').Work} work @param {string} flavour @returns {Promise<import('./crowd.js').Side>} */
export async function start({ corners, spawns, dt, radius, halfHeight, speed, jumpSpeed, gravity, stepHeight, slope }, flavour) {
  const Jolt = await load(flavour), world = buildWorld(Jolt, corners), settings = new Jolt.CharacterVirtualSettings(), update = new Jolt.ExtendedUpdateSettings();
  settings.mShape = new Jolt.CapsuleShape(halfHeight - radius, radius);
  settings.mMaxSlopeAngle = slope;
  settings.mSupportingVolume = new Jolt.Plane(Jolt.Vec3.prototype.sAxisY(), halfHeight - radius);
  settings.mPredictiveContactDistance = 0.01;
  settings.mMaxCollisionIterations = 1;
  update.mWalkStairsStepUp.Set(0, stepHeight, 0);
  update.mStickToFloorStepDown.Set(0, -stepHeight, 0);

  const place = new Jolt.RVec3(), velocity = new Jolt.Vec3(), down = new Jolt.Vec3(0, -gravity, 0), scratch = world.GetTempAllocator();
  const broadFilter = new Jolt.BroadPhaseLayerFilter(), layerFilter = new Jolt.ObjectLayerFilter(), bodyFilter = new Jolt.BodyFilter(), shapeFilter = new Jolt.ShapeFilter();
  /** @param {number} i */
  const spawnOf = (i) => (place.Set(...spawns[i]), place);
  const crowd = spawns.map((_, i) => new Jolt.CharacterVirtual(settings, spawnOf(i), Jolt.Quat.prototype.sIdentity(), world.GetPhysicsSystem()));
  const rising = new Float64Array(crowd.length), grounded = new Uint8Array(crowd.length), onGround = Jolt.EGroundState_OnGround;
  return {
    respawn(i) {
      crowd[i].SetPosition(spawnOf(i));
      rising[i] = 0;
    },
    steer(i, x, z, jumps) {
      if (grounded[i] && rising[i] < 0.1) rising[i] = jumps ? jumpSpeed : 0;
      velocity.Set(x * speed, rising[i] -= gravity * dt, z * speed);
      crowd[i].SetLinearVelocity(velocity);
      crowd[i].ExtendedUpdate(dt, down, update, broadFilter, layerFilter, bodyFilter, shapeFilter, scratch);
    },
    read(i, into, at) {
      const position = crowd[i].GetPosition();
      into[at] = position.GetX();
      into[at + 1] = position.GetY();
      into[at + 2] = position.GetZ();
      return (grounded[i] = Number(crowd[i].GetGroundState() === onGround)) === 1;
    },
  };
}
