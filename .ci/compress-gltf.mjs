// Makes the files on which the Draco and meshopt decoders are tested:
//
//     node compress-gltf.mjs FOLDER SIDES FILE...
//
// It compresses a ring of SIDES by SIDES squares and each plain FILE at several settings. Each result,
// and each FILE that was compressed already, is in FOLDER as NAME.glb, and as glTF-Transform unpacks it in NAME.plain.
// A regular expression in SETTINGS picks among the settings.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Document, Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression } from "@gltf-transform/extensions";
import { draco, meshopt, quantize } from "@gltf-transform/functions";
import draco3d from "draco3dgltf";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
const logger = new Logger(Logger.Verbosity.ERROR);
const io = new NodeIO().setLogger(logger).registerExtensions(ALL_EXTENSIONS).registerDependencies({
  "draco3d.decoder": await draco3d.createDecoderModule(),
  "draco3d.encoder": await draco3d.createEncoderModule(),
  "meshopt.decoder": MeshoptDecoder,
});

/** Writes the newer format of KHR_meshopt_compression. @type {typeof MeshoptEncoder} */
const newerEncoder = {
  ...MeshoptEncoder,
  encodeGltfBuffer: (data, count, size, mode) =>
    mode === "ATTRIBUTES" ? MeshoptEncoder.encodeVertexBufferLevel(data, count, size, 3, 1) : MeshoptEncoder.encodeGltfBuffer(data, count, size, mode),
};

/** Compresses with meshopt, and neither reorders nor quantizes. @param {Document} doc */
const meshoptAlone = (doc) => void doc.createExtension(EXTMeshoptCompression).setRequired(true);

/** @param {"edgebreaker" | "sequential"} method @param {number} speed @param {number} bits */
const dracoAt = (method, speed, bits) => draco({ method, encodeSpeed: speed, decodeSpeed: speed, quantizePosition: bits });

/** @type {Record<string, import("@gltf-transform/core").Transform[]>} */
const settings = {
  "draco-0": [dracoAt("edgebreaker", 0, 14)],
  "draco-1": [dracoAt("edgebreaker", 1, 24)],
  "draco-3": [dracoAt("edgebreaker", 3, 8)],
  "draco-5": [dracoAt("edgebreaker", 5, 16)],
  "draco-7": [dracoAt("edgebreaker", 7, 11)],
  "draco-10": [dracoAt("edgebreaker", 10, 14)],
  "draco-floats": [dracoAt("edgebreaker", 5, 0)],
  "draco-integers": [quantize(), dracoAt("edgebreaker", 4, 14)],
  "draco-sequential-0": [dracoAt("sequential", 0, 14)],
  "draco-sequential-10": [dracoAt("sequential", 10, 20)],
  "meshopt-medium": [meshopt({ encoder: MeshoptEncoder, level: "medium" })],
  "meshopt-high": [meshopt({ encoder: MeshoptEncoder, level: "high", quantizePosition: 10 })],
  "meshopt-floats": [meshoptAlone],
  "meshopt-newer": [meshopt({ encoder: MeshoptEncoder, level: "high" })],
  "meshopt-newer-floats": [meshoptAlone],
};

/**
 * Returns a bumpy ring with seams in its normals and texture, three times: whole, with holes and a skin, and morphed on a moving node.
 * @param {number} sides
 */
function rings(sides) {
  const doc = new Document().setLogger(logger);
  const buffer = doc.createBuffer();
  /** @param {import("@gltf-transform/core").GLTF.AccessorType} type @param {import("@gltf-transform/core").TypedArray} array */
  const accessor = (type, array) => doc.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const grid = Array.from({ length: (sides + 1) ** 2 }, (_, i) => [i % (sides + 1), Math.floor(i / (sides + 1))]);
  /** @param {(u: number, v: number) => number[]} value */
  const each = (value) => new Float32Array(grid.flatMap(([u, v]) => value(u, v)));
  /** @param {number} i */
  const angle = (i) => ((i % sides) / sides) * 2 * Math.PI;
  /** @param {boolean} holes */
  const primitive = (holes) => {
    const squares = grid.flatMap(([u, v], i) => (u < sides && v < sides && !(holes && (u * u + 3 * v) % 7 === 0) ? [i] : []));
    return doc.createPrimitive()
      .setIndices(accessor("SCALAR", new Uint32Array(squares.flatMap((i) => [i, i + 1, i + sides + 2, i, i + sides + 2, i + sides + 1]))))
      .setAttribute("POSITION", accessor("VEC3", each((u, v) => {
        const reach = 9 + (3 + Math.sin(5 * angle(u))) * Math.cos(angle(v));
        return [reach * Math.cos(angle(u)), 3 * Math.sin(angle(v)), reach * Math.sin(angle(u))];
      })))
      .setAttribute("NORMAL", accessor("VEC3", each((u, v) => [Math.cos(u), 0, Math.sin(u) * (v ? 1 : -1)])))
      .setAttribute("TEXCOORD_0", accessor("VEC2", each((u, v) => [u / sides, v / sides])));
  };
  /** @param {string} name @param {import("@gltf-transform/core").Primitive} p */
  const node = (name, p) => doc.createNode(name).setMesh(doc.createMesh().addPrimitive(p));
  const bones = [doc.createNode("a").setTranslation([0, 20, 0]), doc.createNode("b").setTranslation([5, 30, 0])];
  const skinned = node("skinned", primitive(true)
    .setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(each((u) => [u % 2, 1 - (u % 2), 0, 0]))))
    .setAttribute("WEIGHTS_0", accessor("VEC4", each((u, v) => [0.5 + v / sides / 2, 0.5 - v / sides / 2, 0, 0]))));
  const rest = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1];
  skinned.setSkin(doc.createSkin().addJoint(bones[0]).addJoint(bones[1]).setInverseBindMatrices(accessor("MAT4", new Float32Array([...rest, ...rest]))));
  const morphed = node("morphed", primitive(true).addTarget(doc.createPrimitiveTarget().setAttribute("POSITION", accessor("VEC3", each((u, v) => [0, u / sides + v / sides, 0])))));
  morphed.getMesh()?.setWeights([0.5]);
  const lift = doc.createNode("lift").addChild(morphed);
  const clip = doc.createAnimation("go");
  for (const [path, values] of /** @type {const} */ ([["translation", [0, 0, 0, 1.5, -20.25, 3]], ["rotation", [0, 0, 0, 1, 0.8, 0.36, 0, -0.48]]])) {
    const sampler = doc.createAnimationSampler().setInput(accessor("SCALAR", new Float32Array([0, 2]))).setOutput(accessor(values.length === 6 ? "VEC3" : "VEC4", new Float32Array(values)));
    clip.addSampler(sampler).addChannel(doc.createAnimationChannel().setTargetNode(lift).setTargetPath(path).setSampler(sampler));
  }
  const scene = doc.createScene();
  for (const child of [node("whole", primitive(false)), skinned, lift, ...bones]) {
    scene.addChild(child);
  }
  return doc;
}

/** @param {Document} doc */
const compressions = (doc) => doc.getRoot().listExtensionsUsed().filter((e) => /draco|meshopt/.test(e.extensionName));

/** @param {string} name @param {Uint8Array} packed */
async function save(name, packed) {
  const doc = await io.readBinary(packed);
  compressions(doc).forEach((e) => e.dispose());
  writeFileSync(join(folder, `${name}.glb`), packed);
  writeFileSync(join(folder, `${name}.plain`), await io.writeBinary(doc));
}

const [folder, sides, ...files] = process.argv.slice(2);
/** @type {[string, Uint8Array][]} */
const sources = [["rings", await io.writeBinary(rings(Number(sides)))]];
for (const file of files) {
  sources.push([basename(file, ".glb"), new Uint8Array(readFileSync(file))]);
}
for (const [name, source] of sources) {
  if (compressions(await io.readBinary(source)).length > 0) {
    await save(name, source);
    continue;
  }
  for (const [setting, transforms] of Object.entries(settings)) {
    if (setting.match(process.env.SETTINGS ?? "")) {
      io.registerDependencies({ "meshopt.encoder": setting.includes("newer") ? newerEncoder : MeshoptEncoder });
      await save(`${name}-${setting}`, await io.writeBinary(await (await io.readBinary(source)).transform(...transforms)));
    }
  }
}
