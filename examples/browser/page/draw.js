// Draws the match from above, centred on the player, with higher surfaces lighter.

/**
 * @typedef {{triangles: number[][][], rigid: boolean}} Piece
 * @typedef {{feet: number[], facing: number[], radius: number, mode: string, limbs: number[][]}} Character
 * A ragdoll has limbs: the x and y of each end, and a radius.
 */

const pixelsPerCm = 0.3;

/** @param {number[]} pose a position and a quaternion @param {number[]} point */
function place([px, py, pz, qx, qy, qz, qw], [x, y, z]) {
  const tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
  return [px + x + qw * tx + qy * tz - qz * ty, py + y + qw * ty + qz * tx - qx * tz, pz + z + qw * tz + qx * ty - qy * tx];
}

/** A body's faces all look outwards, so half of them are hidden. @param {number[][]} corners */
const facesUp = ([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);

/** @param {HTMLCanvasElement} canvas @param {Piece[]} pieces @param {number[][]} poses @param {Character[]} characters the player first */
export function draw(canvas, pieces, poses, characters) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const [x, y, z] = characters[0].feet, scale = pixelsPerCm * devicePixelRatio;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 - x * scale, canvas.height / 2 + y * scale);
  pen.lineJoin = 'round';
  pen.lineWidth = 1.5 / scale;
  const faces = pieces.flatMap(({ triangles, rigid }, i) => triangles.map((triangle) => {
    const corners = triangle.map((corner) => place(poses[i], corner));
    return { corners, rigid, top: Math.max(...corners.map((corner) => corner[2])) };
  }));
  for (const { corners, rigid, top } of faces.filter((face) => !face.rigid || facesUp(face.corners)).sort((a, b) => a.top - b.top)) {
    pen.fillStyle = pen.strokeStyle = `hsl(${rigid ? '28 50%' : '215 18%'} ${32 + 17 * Math.atan((top - z) / 200)}%)`;
    pen.beginPath();
    for (const corner of corners) pen.lineTo(corner[0], corner[1]);
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
  pen.fillStyle = '#ffffff30'; // a dot every two metres, so that motion shows on an open floor
  for (let i = -20; i <= 20; i++) {
    for (let j = -20; j <= 20; j++) pen.fillRect(200 * (Math.round(x / 200) + i), 200 * (Math.round(y / 200) + j), 7, 7);
  }
  characters.forEach(({ feet, facing, radius, mode, limbs }, i) => {
    const size = mode === 'falling' ? 1.25 * radius : radius;
    pen.fillStyle = pen.strokeStyle = i === 0 ? '#ffb547' : '#5cc8ff';
    pen.lineCap = 'round';
    for (const [fromX, fromY, toX, toY, thickness] of limbs) {
      pen.lineWidth = 2 * thickness;
      pen.beginPath();
      pen.moveTo(fromX, fromY);
      pen.lineTo(toX + 0.1, toY); // a line of no length is not drawn
      pen.stroke();
    }
    if (limbs.length > 0) return;
    pen.lineWidth = 8;
    pen.strokeStyle = '#14181f';
    pen.beginPath();
    pen.arc(feet[0], feet[1], size, 0, 2 * Math.PI);
    pen.fill();
    pen.moveTo(feet[0], feet[1]);
    pen.lineTo(feet[0] + facing[0] * size, feet[1] + facing[1] * size);
    pen.stroke();
  });
}
