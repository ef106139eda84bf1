// @ts-check
"use strict";

/** @typedef {number[]} Vec */

/** @type {(a: Vec, b: Vec, k?: number) => Vec} a + k b */
const plus = (a, b, k = 1) => a.map((x, i) => x + k * b[i]);
/** @type {(a: Vec, b: Vec) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => Vec} */
const unit = (a) => a.map((x) => x / Math.hypot(...a));

/** A rectangle of the stage, in CSS pixels from its top left. @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** A camera that orbits a sphere, which about fills its rectangle. */
class Camera {
  /** The distance to the sphere's centre, in radii. */
  static distance = 3;

  /** @param {Vec} target @param {number} radius @param {Vec} from @param {Vec} up */
  constructor(target, radius, from, up) {
    this.target = target;
    this.radius = radius;
    this.from = from;
    this.up = up;
    /** @type {Rect} */
    this.rect = { x: 0, y: 0, width: 1, height: 1 };
  }

  /** @returns {Vec[]} right, up and forward */
  get axes() {
    const right = unit(cross(this.up, this.from));
    return [right, cross(this.from, right), this.from.map((x) => -x)];
  }

  /** @returns {number} the pixels that one radius takes at the target */
  get pixels() {
    return 0.54 * Math.min(this.rect.width, this.rect.height);
  }

  /** @param {Vec} point @returns {Vec} right, up and depth from the eye, in radii */
  toEye(point) {
    const [x, y, z] = this.axes.map((axis) => dot(axis, plus(point, this.target, -1)) / this.radius);
    return [x, y, z + Camera.distance];
  }

  /** @param {Vec} eye a result of toEye, with a positive depth @returns {Vec} x and y on the stage */
  toStage([x, y, depth]) {
    const scale = (this.pixels * Camera.distance) / depth;
    return [this.rect.x + this.rect.width / 2 + x * scale, this.rect.y + this.rect.height / 2 - y * scale];
  }

  /** @param {number} x @param {number} y pixels */
  orbit(x, y) {
    const turn = -x / 180;
    const [right] = this.axes;
    const rise = Math.max(-1.55, Math.min(1.55, Math.asin(dot(this.from, this.up)) + y / 180));
    const level = plus(plus([0, 0, 0], cross(right, this.up), Math.cos(turn)), right, Math.sin(turn));
    this.from = unit(plus(level, this.up, Math.tan(rise)));
  }

  /** @param {number} x @param {number} y pixels */
  pan(x, y) {
    const [right, up] = this.axes;
    const step = this.radius / this.pixels;
    this.target = plus(plus(this.target, right, -x * step), up, y * step);
  }

  /** @param {number} amount positive moves away */
  zoom(amount) {
    this.radius = Math.max(1e-4, Math.min(1e7, this.radius * Math.exp(amount)));
  }
}
