// @ts-check

const vertexShader = `#version 300 es
layout(location = 0) in vec3 position;
uniform vec4 placement; // offset, scale
uniform vec4 sphere;    // the camera's target, and its radius
uniform mat3 axes;
uniform vec2 focal;
out vec3 point, eye, weights;
void main() {
  point = placement.xyz + placement.w * position;
  eye = (point - sphere.xyz) / sphere.w * axes + vec3(0, 0, ${Camera.distance});
  weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  gl_Position = vec4(eye.xy * focal, eye.z - 0.02, eye.z);
}`;

const fragmentShader = `#version 300 es
precision highp float;
in vec3 point, eye, weights;
uniform vec4 colour;
uniform vec3 background;
uniform vec2 shell;     // only points between these distances from the fault are drawn
uniform float backdrop; // 1 to fade with distance, and to give way in front of the target
uniform float lift;     // wins against a copy of the same triangle
out vec4 result;
void main() {
  vec3 normal = normalize(cross(dFdx(eye) / eye.z * 1e3, dFdy(eye) / eye.z * 1e3));
  vec3 change = fwidth(weights), edges = weights / max(change, 1e-6);
  float away = length(point), behind = eye.z - ${Camera.distance}.0;
  if (away < shell.x || away > shell.y || backdrop > 0.0 && behind < -1.0 && length(eye.xy) < 0.3 * eye.z) discard;
  float light = 0.45 * abs(dot(normal, normalize(eye))) + 0.55 * abs(dot(normal, vec3(0.35, -0.8, 0.49)));
  light = light >= 0.0 ? light : 0.5;
  // Edges show only on triangles that are large enough to have an inside.
  float edge = (1.0 - smoothstep(0.3, 1.2, min(edges.x, min(edges.y, edges.z)))) * (1.0 - smoothstep(0.08, 0.3, min(change.x, min(change.y, change.z))));
  vec3 shade = colour.rgb * mix(0.62 + 0.38 * light, 0.28 + 0.55 * light, backdrop) * (1.0 - 0.3 * edge);
  result = vec4(mix(shade, background, 0.7 * backdrop * smoothstep(0.8, 4.0, length(vec3(eye.xy, behind)))), colour.a);
  gl_FragDepth = (log2(eye.z) + 7.0 - 0.002 * lift) / 40.0;
}`;

/** @param {string} role @returns {string} the role's colour, as #rrggbb */
const colourOf = (role) => getComputedStyle(document.documentElement).getPropertyValue("--" + role).trim();

/** @param {string} role @returns {Vec} */
const rgbOf = (role) => [1, 3, 5].map((i) => parseInt(colourOf(role).slice(i, i + 2), 16) / 255);

/** @type {Record<string, Vec | undefined>} where a solid is hidden, and where it is not */
const opacities = { subject: [0.25, 1], guilty: [0.05, 0.22] };

/** Draws triangles with WebGL 2. */
class Solids {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = /** @type {WebGLProgram} */ (gl.createProgram());
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) console.error(gl.getProgramInfoLog(this.program));
    gl.useProgram(this.program);
    gl.enableVertexAttribArray(0);
    for (const feature of [gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.BLEND]) gl.enable(feature);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    /** @type {Map<string, {buffer: WebGLBuffer | null, vertices: number}>} */
    this.uploaded = new Map();
  }

  /** @param {string} name @returns {WebGLUniformLocation | null} */
  uniform(name) {
    return this.gl.getUniformLocation(this.program, name);
  }

  /** @param {View} view @param {string} mesh @param {Camera} camera @param {number} ratio device pixels for each CSS pixel @param {boolean} inset */
  draw(view, mesh, camera, ratio, inset) {
    const { gl } = this;
    const { x, y, width, height } = camera.rect;
    const [left, bottom, across, high] = [x * ratio, gl.canvas.height - (y + height) * ratio, width * ratio, height * ratio].map(Math.round);
    const [red, green, blue] = rgbOf(inset ? "panel" : "stage");
    gl.viewport(left, bottom, across, high);
    gl.scissor(left, bottom, across, high);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform3f(this.uniform("background"), red, green, blue);
    gl.uniform4fv(this.uniform("sphere"), [...camera.target, camera.radius]);
    gl.uniformMatrix3fv(this.uniform("axes"), false, camera.axes.flat());
    gl.uniform2fv(this.uniform("focal"), [width, height].map((side) => (2 * camera.pixels * Camera.distance) / side));

    const everywhere = 3e38;
    const nearRadius = inset ? 0 : view.nearRadius;
    gl.uniform1f(this.uniform("backdrop"), 1);
    gl.uniform1f(this.uniform("lift"), 0);
    this.triangles(mesh, "mesh", 1, [nearRadius, everywhere], [...view.meshCentre, view.meshScale]);
    this.triangles(view.near, "mesh", 1, [0, nearRadius]);

    // What is at fault shows through whatever hides it, and then in full where nothing does.
    gl.uniform1f(this.uniform("backdrop"), 0);
    for (const hidden of [true, false]) {
      gl.depthFunc(hidden ? gl.GREATER : gl.LEQUAL);
      gl.depthMask(!hidden);
      (view.solids ?? []).forEach((solid, i) => {
        gl.uniform1f(this.uniform("lift"), i + 1);
        const [behind, inFront] = opacities[solid.role] ?? [0.55, 1];
        this.triangles(solid.triangles, solid.role, hidden ? behind : inFront, [0, everywhere]);
      });
    }
    gl.depthFunc(gl.LEQUAL);
  }

  /** @param {string | undefined} encoded @param {string} role @param {number} alpha @param {Vec} shell @param {Vec} placement */
  triangles(encoded, role, alpha, shell, placement = [0, 0, 0, 1]) {
    if (!encoded || shell[0] >= shell[1]) return;
    const { gl } = this;
    let solid = this.uploaded.get(encoded);
    if (!solid) {
      const text = atob(encoded);
      solid = { buffer: gl.createBuffer(), vertices: text.length / 12 };
      gl.bindBuffer(gl.ARRAY_BUFFER, solid.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)), gl.STATIC_DRAW);
      this.uploaded.set(encoded, solid);
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, solid.buffer);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.uniform4fv(this.uniform("colour"), [...rgbOf(role), alpha]);
    gl.uniform4fv(this.uniform("placement"), placement);
    gl.uniform2fv(this.uniform("shell"), shell);
    gl.drawArrays(gl.TRIANGLES, 0, solid.vertices);
  }
}
