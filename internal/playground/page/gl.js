// The little of WebGL that the renderer needs, made short.

/** @typedef {Record<string, number | number[]>} Uniforms */

export class Program {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} source
   */
  constructor(gl, { vertex, fragment }) {
    const program = gl.createProgram();
    for (const [type, text] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${text}`);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`a shader does not compile: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`shaders do not link: ${gl.getProgramInfoLog(program)}`);
    this.gl = gl;
    this.program = program;
    this.uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) => {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name) };
    });
  }

  /**
   * Makes this the program that draws, and sets those of the values that it has.
   * @param {Uniforms} values
   */
  use(values) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const { name, type, location } of this.uniforms) {
      const value = values[name];
      if (value === undefined) continue;
      if (typeof value === 'number') gl.uniform1f(location, value);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value);
      else gl.uniformMatrix4fv(location, false, value);
    }
  }
}

/** A buffer of floats, read as rows of attributes. */
export class Shape {
  count = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number[]} sizes Of the attributes in a row.
   * @param {number} divisor 1 for a row to each instance, 0 for a row to each corner.
   */
  constructor(gl, sizes, divisor = 0) {
    this.gl = gl;
    this.array = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    this.width = sizes.reduce((sum, size) => sum + size);
    this.usage = divisor ? gl.STREAM_DRAW : gl.STATIC_DRAW;
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    let at = 0;
    sizes.forEach((size, i) => {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, size, gl.FLOAT, false, 4 * this.width, 4 * at);
      gl.vertexAttribDivisor(i, divisor);
      at += size;
    });
  }

  /** @param {Float32Array} rows */
  load(rows) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.buffer);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, rows, this.usage);
    this.count = rows.length / this.width;
    return this;
  }

  triangles(first = 0, count = this.count) {
    this.gl.bindVertexArray(this.array);
    this.gl.drawArrays(this.gl.TRIANGLES, first, count);
  }

  /** Draws a strip of four vertices for each row. */
  quads() {
    this.gl.bindVertexArray(this.array);
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, this.count);
  }
}

/**
 * Returns a framebuffer that has only depth, and leaves its texture bound for shadows to be read from.
 * @param {WebGL2RenderingContext} gl
 * @param {number} size
 */
export function depthTarget(gl, size) {
  const texture = gl.createTexture(), target = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return target;
}
