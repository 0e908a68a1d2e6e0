// How everything looks. Positions are in cm from the scene's origin.

import { colours, rgb } from './palette.js';

export const maxTags = 64, maxShadows = 8, shadowSize = 2048, shadowReach = 4200;

/** @type {(colour: string) => string} */
const glsl = (colour) => `vec3(${rgb(colour).join()})`;

const air = `
uniform vec3 eye, sun, up;
const vec3 horizon = ${glsl('#dce9f5')};
// Shade deepens a colour as it darkens it. Otherwise yellow turns olive and orange brown.
vec3 shaded(vec3 colour, vec3 light) {
  float strongest = max(colour.r, max(colour.g, colour.b));
  vec3 hue = colour / strongest, neutral = mix(light, light.ggg * vec3(1.1, 1.02, 1), clamp(3.0 * (hue.r - hue.b), 0.0, 1.0));
  return strongest * pow(hue, vec3(1.0 + 0.7 * (1.0 - light.g))) * neutral;
}
vec3 hazed(vec3 colour, vec3 at) {
  return mix(horizon, colour, exp(-max(distance(at, eye) - 1500.0, 0.0) / 26000.0));
}`;

export const sky = {
  vertex: `
layout(location = 0) in vec2 corner;
uniform vec3 right, above, forward;
uniform vec2 lens;
out vec3 ray;
void main() {
  ray = forward + right * corner.x * lens.x + above * corner.y * lens.y;
  gl_Position = vec4(corner, 1, 1);
}`,
  fragment: `${air}
in vec3 ray;
out vec4 pixel;
void main() {
  vec3 way = normalize(ray);
  vec3 colour = mix(horizon, way.z > 0.0 ? ${glsl('#4d8fdb')} : ${glsl('#8fa5c2')}, 1.0 - exp(-2.6 * abs(way.z)));
  float glare = max(dot(way, sun), 0.0);
  pixel = vec4(colour + vec3(1, 0.9, 0.7) * (0.2 * pow(glare, 14.0) + pow(glare, 1500.0)), 1);
}`,
};

export const depth = {
  vertex: `
layout(location = 0) in vec3 corner;
uniform mat4 light, model;
void main() { gl_Position = light * model * vec4(corner, 1); }`,
  fragment: 'void main() {}',
};

// The vertices are packed as vertices.go describes.
export const solid = {
  vertex: `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in float packed;
uniform mat4 camera, model;
uniform vec4 tags[${maxTags}];
out vec3 at, local, crease;
flat out vec3 normal, localNormal;
flat out vec4 surface;
flat out float tagged, bevel;
void main() {
  int code = int(packed), tag = min(code >> 4, ${maxTags - 1});
  crease = vec3(code & 1, code >> 1 & 1, code >> 2 & 1);
  surface = tags[tag];
  tagged = float(tag > 0);
  bevel = float(code >> 3 & 1);
  local = corner;
  localNormal = facing;
  normal = mat3(model) * facing;
  at = (model * vec4(corner, 1)).xyz;
  gl_Position = camera * vec4(at, 1);
}`,
  fragment: `${air}
uniform mat4 light;
uniform highp sampler2DShadow sunDepth;
uniform vec4 feet[${maxShadows}], arms[${maxShadows}], falls[${maxShadows}];
// For a rigid body, rigid is how bright it is. One that sleeps is dimmer.
uniform float moving, rigid, figures;
// The centre of the player, and the radius of the hole that is cut in what hides it.
uniform vec4 hole;
in vec3 at, local, crease;
flat in vec3 normal, localNormal;
flat in vec4 surface;
flat in float tagged, bevel;
out vec4 pixel;

// The cosine of the steepest face that is a slope and not a wall: 78°.
const float upright = 0.2;

// How much of the pixel is covered by lines of this width, one to a unit.
float lines(vec2 p, float width) {
  vec2 blur = fwidth(p) + 1e-6, drawn = max(vec2(width), blur);
  vec2 cover = (1.0 - smoothstep(drawn - 1.5 * blur, drawn + 1.5 * blur, 1.0 - abs(2.0 * fract(p) - 1.0))) * width / drawn;
  cover = mix(cover, vec2(width), clamp(2.0 * blur - 0.5, 0.0, 1.0));
  return max(cover.x, cover.y);
}

float grid() {
  vec3 n = abs(localNormal);
  vec2 metres = (n.z > 0.5 ? local.xy : n.x > n.y ? local.yz : local.xz) / 100.0;
  vec2 wave = clamp((abs(2.0 * fract(metres / 2.0 + 0.25) - 1.0) - 0.5) / (fwidth(metres) + 1e-6), -1.0, 1.0);
  float checks = wave.x * wave.y * clamp(1.0 - 2.0 * length(fwidth(metres)), 0.0, 1.0);
  return 0.982 + 0.018 * checks - 0.15 * lines(metres, 0.018) - 0.13 * lines(metres / 5.0, 0.006);
}

float sunlight(vec3 n) {
  vec3 p = (light * vec4(at + n * ${(4.0 * shadowReach / shadowSize).toFixed(2)}, 1)).xyz;
  vec3 q = p * 0.5 + 0.5;
  float lit = 0.0;
  for (int i = 0; i < 4; i++) lit += texture(sunDepth, q + vec3(mat2(1.3, 0.5, -0.5, 1.3) * (vec2(i & 1, i >> 1) - 0.5) / ${shadowSize}.0, -0.0001));
  return mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, max(max(abs(p.x), abs(p.y)), abs(p.z))));
}

// Characters' shadows fall straight down, because that is what a jump is aimed by.
float underfoot() {
  float clear = 1.0;
  for (int i = 0; i < int(figures); i++) {
    vec3 from = feet[i].xyz - at;
    float radius = feet[i].w, height = dot(from, up);
    // A long body's is drawn out along it.
    vec3 arm = arms[i].xyz - up * dot(arms[i].xyz, up);
    float aside = length(from - up * height - arm * clamp(dot(from, arm) / (dot(arm, arm) + 0.01), -1.0, 1.0)) / radius;
    float reached = step(-radius, height) * step(height, falls[i].x + 1.5 * radius);
    clear *= 1.0 - falls[i].y * reached * (1.0 - smoothstep(0.6, 1.3, aside)) * (0.55 + 0.45 * exp(-abs(height) / 150.0));
  }
  return clear;
}

void main() {
  vec3 n = dot(normal, eye - at) < 0.0 ? -normal : normal;
  float level = dot(n, up);
  vec3 colour = level >= surface.w ? surface.rgb
    : level > upright ? mix(${glsl(colours.steep)}, surface.rgb, bevel * step(surface.w, 1.0))
    : mix(${glsl(colours.wall)}, surface.rgb * 0.93, 0.85 * tagged);
  colour = mix(colour, ${glsl(colours.platform)}, moving * (level < surface.w && level > upright ? 0.3 : 0.9));
  // All of a body but its square faces is chequered, so that its roll shows.
  float chequer = step(0.0, local.x * local.y * local.z) * step(max(abs(localNormal.x), max(abs(localNormal.y), abs(localNormal.z))), 0.999);
  if (rigid > 0.0) colour = rigid * mix(${glsl(colours.body)}, surface.rgb * surface.rgb, 0.85 * tagged) * (1.0 - 0.2 * chequer);
  vec3 edge = crease / (fwidth(crease) + 1e-6) + 9.0 * step(0.9999, crease);
  float outline = (1.0 - smoothstep(0.4, 1.5, min(edge.x, min(edge.y, edge.z)))) * exp(-distance(at, eye) / 6000.0);
  colour *= mix(grid(), 1.0, step(0.5, rigid)) * (1.0 - 0.36 * outline);

  vec3 ambient = mix(vec3(0.54, 0.54, 0.58), vec3(0.79, 0.81, 0.87), 0.5 + 0.5 * n.z) + 0.06 * dot(n.xy, vec2(-0.9, -0.45));
  ambient += 0.10 * (1.0 - abs(n.z));
  vec3 direct = vec3(0.27, 0.24, 0.17) * sqrt(max(dot(n, sun), 0.0)) * sunlight(n);
  colour = shaded(colour, ambient + direct) * mix(vec3(0.1, 0.15, 0.3), vec3(1), mix(1.0, underfoot(), step(0.05, level)));
  pixel = vec4(hazed(colour, at), 1);
  vec3 axis = hole.xyz - eye;
  if (dot(n, hole.xyz - at) < 0.0 && distance(at, eye + axis * clamp(dot(at - eye, axis) / dot(axis, axis), 0.0, 1.0)) < hole.w) discard;
}`,
};

export const character = {
  vertex: `
layout(location = 0) in vec3 facing;
layout(location = 1) in vec3 side;
uniform mat4 camera, model;
uniform vec3 size;
uniform float rounding;
out vec3 at, normal, body;
void main() {
  vec3 core = size - rounding;
  body = facing * rounding + side * core;
  normal = mat3(model) * facing;
  at = (model * vec4(body, 1)).xyz;
  gl_Position = camera * vec4(at, 1);
}`,
  fragment: `${air}
uniform vec3 size, tint;
// A limb is not whole, and is bare unless it has the face.
uniform float rounding, faced, whole, boxy, ghostly, opacity;
in vec3 at, normal, body;
out vec4 pixel;

float inside(float depth) { return clamp(0.5 - depth / (fwidth(depth) + 1e-6), 0.0, 1.0); }

// Two chevrons that point along y, where within is below zero.
float chevronsAt(vec2 p, float within) { return inside(max(max(abs(abs(p.y + 0.7 * abs(p.x)) - 0.19) - 0.085, abs(p.x) - 0.42), within)); }

void main() {
  vec3 n = normalize(normal), toEye = normalize(eye - at);
  float least = min(size.x, min(size.y, size.z)), ball = float(rounding == max(size.x, max(size.y, size.z)));
  // In radii: forward, left, and up from the centre of the head, which is at the top of the front.
  vec3 p = (body - vec3(size.x - least, 0, size.z - least)) / least;
  float visor = faced * inside(length(vec2(max(0.45 - p.x, 0.0), p.z - 0.02)) - 0.27);
  float chevrons = chevronsAt(vec2(p.y, p.z + 0.55), body.x / least);
  // What is not an upright capsule has more on top. A ball is chequered, so that its roll shows, and a box has edges.
  chevrons += chevronsAt(body.yx / least - vec2(0, 0.15), 0.5 - p.z) * float(rounding == 0.0 || size.z == least) * (1.0 - ball);
  vec3 border = 1.0 - smoothstep(1.0, 2.2, (size - abs(body)) / (fwidth(body) + 1e-3));
  float dark = whole * ball * inside(p.x * p.y * p.z) + boxy * clamp(border.x + border.y + border.z - 1.0, 0.0, 1.0);
  vec3 colour = mix(mix(tint * (1.0 - 0.38 * dark), vec3(0.97, 0.98, 1), whole * chevrons * (1.0 - ghostly)), ${glsl('#1b2230')}, visor);
  float rim = pow(1.0 - abs(dot(n, toEye)), 2.5), gloss = pow(max(dot(n, normalize(sun + toEye)), 0.0), 48.0);
  vec3 lit = shaded(colour, vec3(0.86 + 0.07 * n.z + 0.17 * dot(n, sun))) + 0.22 * rim * (1.0 - boxy) + gloss * (0.2 + 0.5 * visor);
  vec4 ghost = vec4(colour * (1.0 - 0.2 * rim), 0.2 + 0.9 * rim * (1.0 - 0.7 * boxy) + 0.3 * visor + 0.6 * dark * boxy);
  pixel = mix(vec4(hazed(lit, at), 1), ghost, ghostly) * vec4(1, 1, 1, opacity);
}`,
};

export const volume = {
  vertex: `
layout(location = 0) in vec3 corner;
uniform mat4 camera, model;
out vec3 at, box;
void main() {
  box = corner;
  at = (model * vec4(corner, 1)).xyz;
  gl_Position = camera * vec4(at, 1);
}`,
  fragment: `${air}
uniform vec3 tint;
uniform float water, time;
in vec3 at, box;
out vec4 pixel;
void main() {
  vec3 border = 1.0 - smoothstep(1.0, 2.2, (1.0 - abs(box)) / (fwidth(box) + 1e-5));
  float edge = clamp(border.x + border.y + border.z - 1.0, 0.0, 1.0);
  float stripes = smoothstep(0.35, 0.65, abs(2.0 * fract(at.z / 30.0) - 1.0));
  vec4 zone = vec4(tint * (0.9 - 0.25 * edge), 0.26 + 0.16 * stripes + 0.55 * edge);

  vec2 p = at.xy / 55.0;
  float ripple = sin(p.x + 1.3 * sin(0.7 * p.y + time) + time) * sin(1.1 * p.y + 1.3 * sin(0.6 * p.x - 0.8 * time));
  float glancing = pow(1.0 - abs(normalize(eye - at).z), 4.0), top = step(0.999, box.z);
  vec4 pool = vec4(mix(tint, horizon, top * (0.4 * glancing + 0.2 * smoothstep(0.45, 0.9, ripple))), 0.56 + 0.25 * glancing * top);
  pixel = mix(zone, pool, water);
  pixel.rgb = hazed(pixel.rgb, at);
}`,
};

// Each instance is a segment, widened on the screen.
export const stroke = {
  vertex: `
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 colour;
layout(location = 3) in float width;
uniform mat4 camera;
uniform vec2 pixels;
out vec4 ink;
const float nearest = 12.0;
void main() {
  vec4 a = camera * vec4(from, 1), b = camera * vec4(to, 1);
  if (a.w < nearest && b.w >= nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
  if (b.w < nearest && a.w >= nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * pixels + 1e-6);
  gl_Position = gl_VertexID < 2 ? a : b;
  gl_Position.xy += vec2(-along.y, along.x) * (float(gl_VertexID & 1) * 2.0 - 1.0) * width / pixels * gl_Position.w;
  ink = colour;
}`,
  fragment: `
in vec4 ink;
out vec4 pixel;
void main() { pixel = ink; }`,
};
