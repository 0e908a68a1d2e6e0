// Helpers for a three.js scene, whose sim has the axes 'three' or 'gltf'.

import { BufferAttribute, BufferGeometry, Group, InstancedMesh, Line, LineBasicMaterial, Matrix4, Mesh, MeshStandardMaterial, Vector3 } from 'three';

/** @import {Material, Object3D} from 'three' */
/** @import {Character, Client, Limb, Piece, Sim, Triangles} from './index.js' */

/** Puts an object at a character's feet, or where a piece or a limb is, and turns it likewise. @param {Object3D} object @param {Character | Piece | Limb} target */
export function follow(object, target) {
  object.position.fromArray('feet' in target ? target.feet : target.position);
  object.quaternion.fromArray(target.rotation);
}

/** Returns the triangles of all the meshes under an object, where they are in the world, as a file for loadLevel. @param {Object3D} root @returns {Triangles} */
export function trianglesOf(root) {
  /** @type {number[]} */
  const positions = [];
  const corner = new Vector3(), matrix = new Matrix4();
  root.updateWorldMatrix(true, true);
  root.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const { index, attributes } = mesh.geometry, count = (index ?? attributes.position)?.count ?? 0;
    for (let copy = 0; copy < (mesh instanceof InstancedMesh ? mesh.count : 1); copy++) {
      if (mesh instanceof InstancedMesh) mesh.getMatrixAt(copy, matrix);
      else matrix.identity();
      matrix.premultiply(mesh.matrixWorld);
      for (let i = 0; i < count - count % 3; i++) {
        mesh.getVertexPosition(index ? index.getX(i) : i, corner).applyMatrix4(matrix).toArray(positions, positions.length);
      }
    }
  });
  return { positions, axes: 'three' };
}

/** Draws the pieces of a sim's world: those that come and go too. */
export class PieceMeshes extends Group {
  #sim;
  #materialOf;
  /** @type {{piece: Piece, object: Mesh | Line | null}[]} */
  #drawn = [];
  /** @type {Set<Piece>} */
  #known = new Set();

  /**
   * @param {Sim | Client} sim
   * @param {(piece: Piece, usual: Material | null) => Material | null} materialOf Is asked once for each piece. With null, the piece is not drawn.
   */
  constructor(sim, materialOf = (_piece, usual) => usual) {
    super();
    const usual = {
      static: new MeshStandardMaterial({ color: 0xb9b4a8 }),
      platform: new MeshStandardMaterial({ color: 0x4f9d8f }),
      body: new MeshStandardMaterial({ color: 0xc58a4a }),
      water: new MeshStandardMaterial({ color: 0x2b9fd6, roughness: 0.2, transparent: true, opacity: 0.6, depthWrite: false }),
      line: new LineBasicMaterial({ color: 0x30343a }),
      volume: null,
      custom: null,
    };
    this.#sim = sim;
    this.#materialOf = (/** @type {Piece} */ piece) => materialOf(piece, usual[piece.kind]);
  }

  /** Call this on each frame, after the sim's update. */
  update() {
    const { pieces } = this.#sim, drawn = this.#drawn;
    for (let i = 0; i < pieces.length; i++) if (!this.#known.has(pieces[i])) this.#add(pieces[i]);
    for (let i = drawn.length - 1; i >= 0; i--) {
      const { piece, object } = drawn[i];
      if (!piece.present) this.#remove(i);
      else if (object) follow(object, piece);
    }
  }

  /** Frees the geometry. @override */
  dispose() {
    while (this.#drawn.length > 0) this.#remove(this.#drawn.length - 1);
  }

  /** @param {Piece} piece */
  #add(piece) {
    const material = this.#materialOf(piece);
    let object = null;
    if (material) {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(piece.points(), 3));
      if (piece.kind !== 'line') geometry.computeVertexNormals();
      object = piece.kind === 'line' ? new Line(geometry, material) : new Mesh(geometry, material);
      this.add(Object.assign(object, { name: piece.name, castShadow: !material.transparent, receiveShadow: true }));
    }
    this.#known.add(piece);
    this.#drawn.push({ piece, object });
  }

  /** @param {number} index */
  #remove(index) {
    const [{ piece, object }] = this.#drawn.splice(index, 1);
    this.#known.delete(piece);
    object?.removeFromParent().geometry.dispose();
  }
}
