// Footwork's plugin protocol, for a plugin of one mode. See docs/plugin-protocol.md.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

/** A plugin that lives elsewhere keeps a copy of this file. */
const protoFile = fileURLToPath(new URL("../../../plugins/plugin.proto", import.meta.url));

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {{ nextMode?: string, event?: string, value?: number, fault?: string }} Note
 * @typedef {{ batches: { count: number, texts: string[] }[], rows: number[] }} Round
 * @typedef {(row: Rows, texts: string[], note: (note: Note) => void) => number[]} Propose
 *   Reads the whole of one character's row, and returns the row of its answer.
 */

/** Reads the numbers of a round, in order. */
class Rows {
  /** @param {number[]} all */
  constructor(all) {
    this.all = all;
    this.at = 0;
  }

  number() {
    return this.all[this.at++];
  }

  /** @param {number} count */
  numbers(count) {
    return this.all.slice(this.at, (this.at += count));
  }

  /** @returns {Vector} */
  vector() {
    return [this.number(), this.number(), this.number()];
  }

  /** Reads the answer to a probe that sweeps or casts a ray. */
  probe() {
    const [hit, walkable, distance] = this.numbers(3);
    const [point, normal, tag, body] = [this.vector(), this.vector(), this.number(), this.number()];
    return { hit: hit !== 0, walkable: walkable !== 0, distance, point, normal, tag, body };
  }
}

/**
 * @param {Round} round
 * @param {Propose} propose
 */
function answer(round, propose) {
  const rows = new Rows(round.rows);
  /** @type {{ rows: number[], notes: (Note & { row: number })[] }} */
  const proposals = { rows: [], notes: [] };
  let row = 0;
  for (const batch of round.batches) {
    for (const end = row + batch.count; row < end; row++) {
      proposals.rows.push(...propose(rows, batch.texts, (note) => proposals.notes.push({ ...note, row })));
    }
  }
  return proposals;
}

/**
 * Serves one mode until the host ends.
 * @param {object} mode A Mode of plugin.proto, with its names in camel case.
 * @param {Propose} propose
 */
export function serve(mode, propose) {
  const socketDir = process.env.PLUGIN_UNIX_SOCKET_DIR;
  if (process.env.FOOTWORK_PLUGIN !== "modes" || !socketDir) {
    console.error("this is a Footwork plugin, which a game starts; try footwork plugin check on it");
    process.exit(2);
  }
  process.stdin.on("close", () => process.exit(0)).resume();

  const service = loadSync(protoFile, { defaults: true })["footwork.plugin.v1.Plugin"];
  const server = new Server();
  server.addService(/** @type {import("@grpc/grpc-js").ServiceDefinition} */ (service), {
    /** @type {import("@grpc/grpc-js").handleUnaryCall<object, object>} */
    Describe: (_, reply) => reply(null, { modes: [mode] }),
    /** @type {import("@grpc/grpc-js").handleBidiStreamingCall<{ round: Round }, object>} */
    Propose: (stream) => {
      stream.on("data", ({ round }) => stream.write({ proposals: answer(round, propose) }));
      stream.on("end", () => stream.end());
    },
  });

  const socket = process.platform === "win32" ? "" : join(socketDir, "socket");
  server.bindAsync(socket ? `unix:${socket}` : "127.0.0.1:0", ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(socket ? `1|1|unix|${socket}|grpc` : `1|1|tcp|127.0.0.1:${port}|grpc`);
  });
}
