// @ts-check

/** Draws lines and labels over the triangles, in 2D, since WebGL has no wide lines and no text. */
class Overlay {
  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  constructor(pen, camera) {
    this.pen = pen;
    this.camera = camera;
    pen.lineCap = pen.lineJoin = "round";
    pen.font = "600 13px system-ui, sans-serif";
    pen.textBaseline = "middle";
  }

  /** The depth, in radii, at which lines are cut off. */
  static nearest = 0.05;

  /** @param {Vec} point @returns {Vec | null} */
  place(point) {
    const eye = this.camera.toEye(point);
    return eye[2] < Overlay.nearest ? null : this.camera.toStage(eye);
  }

  /** Strokes the current path, on a dark edge that keeps it clear of what is behind. @param {string} role @param {number} width */
  stroke(role, width) {
    const { pen } = this;
    for (const [colour, extra] of /** @type {const} */ ([[colourOf("stage") + "70", 2], [colourOf(role), 0]])) {
      pen.strokeStyle = colour;
      pen.lineWidth = width + extra;
      pen.stroke();
    }
  }

  /** Adds a line in space to the current path. @param {Vec} from @param {Vec} to */
  line(from, to) {
    let [near, far] = [from, to].map((p) => this.camera.toEye(p)).sort((a, b) => a[2] - b[2]);
    if (far[2] < Overlay.nearest) return;
    if (near[2] < Overlay.nearest) near = plus(near, plus(far, near, -1), (Overlay.nearest - near[2]) / (far[2] - near[2]));
    const [[x0, y0], [x1, y1]] = [near, far].map((p) => this.camera.toStage(p));
    this.pen.moveTo(x0, y0);
    this.pen.lineTo(x1, y1);
  }

  /** @param {Box} box */
  box({ role, min, max }) {
    /** @type {(i: number) => Vec} */
    const corner = (i) => [0, 1, 2].map((axis) => ((i >> axis) & 1 ? max : min)[axis]);
    this.pen.beginPath();
    for (let i = 0; i < 8; i++) {
      for (const bit of [1, 2, 4]) if (!(i & bit)) this.line(corner(i), corner(i | bit));
    }
    this.pen.globalAlpha = role === "ancestor" ? 0.55 : role === "sound" ? 0.7 : 1;
    this.stroke(role, role === "guilty" ? 2.5 : role === "other" ? 1.8 : 1);
    this.pen.globalAlpha = 1;
  }

  /** Adds an arrow's head to the current path. @param {Vec} from @param {Vec} tip on the stage */
  head(from, [x, y]) {
    const angle = Math.atan2(from[1] - y, from[0] - x);
    for (const side of [-0.42, 0.42]) {
      this.pen.moveTo(x, y);
      this.pen.lineTo(x + 14 * Math.cos(angle + side), y + 14 * Math.sin(angle + side));
    }
  }

  /** Draws a ray up to its hit, and dashed where it flies on. @param {Vec[]} ray */
  ray([start, hit]) {
    const { pen } = this;
    pen.beginPath();
    this.line(hit, plus(hit, plus(hit, start, -1), 0.6));
    pen.setLineDash([2, 7]);
    this.stroke("ray", 2);
    pen.setLineDash([]);
    pen.beginPath();
    this.line(start, hit);
    const [from, tip] = [this.place(start), this.place(hit)];
    if (from && tip) this.head(from, tip);
    this.stroke("ray", 2.5);
  }

  /** Draws a link between two records as a bent arrow. @param {Vec[]} ends */
  link(ends) {
    const [from, to] = ends.map((p) => this.place(p));
    if (!from || !to) return;
    const bend = [(from[0] + to[0]) / 2 + (to[1] - from[1]) * 0.6, (from[1] + to[1]) / 2 - (to[0] - from[0]) * 0.6];
    this.pen.beginPath();
    this.pen.moveTo(from[0], from[1]);
    this.pen.quadraticCurveTo(bend[0], bend[1], to[0], to[1]);
    this.head(bend, to);
    this.stroke("other", 4);
    this.ring(from, 3, "other");
  }

  /** @param {Vec} at on the stage @param {number} radius @param {string} role */
  ring([x, y], radius, role) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.stroke(role, 1.5);
  }

  /** Sets labels down the sides of the stage, each with a line to its point. @param {Label[]} labels @param {number} leftTop the first free y on the left */
  labels(labels, leftTop) {
    const { pen } = this;
    const { width, height } = this.camera.rect;
    const [pad, tall] = [14, 26];
    /** @type {{label: Label, at: Vec}[][]} */
    const sides = [[], []];
    for (const label of labels) {
      const points = label.at.map((p) => this.place(p) ?? [-1, -1])
        .filter(([x, y]) => x > 0 && x < width && y > 0 && y < height).sort((a, b) => a[0] - b[0]);
      if (points.length === 0) continue;
      // A box offers all its corners, and takes the side that has fewer labels.
      const side = Number(points.length > 1 ? sides[1].length <= sides[0].length : points[0][0] > width / 2);
      sides[side].push({ label, at: points[side * (points.length - 1)] });
    }
    sides.forEach((placed, right) => {
      let top = right ? pad : leftTop;
      placed.sort((a, b) => a.at[1] - b.at[1]).forEach(({ label, at }, i) => {
        const wide = pen.measureText(label.text).width + 20;
        const x = right ? width - pad - wide : pad;
        let y = Math.max(top, Math.min(at[1] + (at[1] > 0.55 * height ? 0.2 : -0.3) * height, height - 50 - (placed.length - i) * (tall + 10)));
        if (Math.abs(at[0] - x - wide / 2) < wide / 2 + 40 && Math.abs(at[1] - y - tall / 2) < 50) y = at[1] + 50;
        top = y + tall + 10;
        pen.beginPath();
        pen.moveTo(Math.max(x, Math.min(x + wide, at[0])), y + tall / 2);
        pen.lineTo(at[0], at[1]);
        pen.setLineDash([1, 4]);
        this.stroke(label.role, 1.2);
        pen.setLineDash([]);
        this.ring(at, 4, label.role);
        pen.beginPath();
        pen.roundRect(x, y, wide, tall, 5);
        pen.fillStyle = colourOf("stage");
        pen.fill();
        this.stroke(label.role, 1.2);
        pen.fillStyle = colourOf(label.role);
        pen.fillText(label.text, x + 10, y + tall / 2 + 1);
      });
    });
  }

  /** Frames the small picture of the whole structure, and rings the fault in it. @param {Camera} whole */
  inset(whole) {
    const { pen } = this;
    const { x, y, width, height } = whole.rect;
    pen.clearRect(x, y, width, height);
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    this.stroke("rule", 1);
    pen.clip();
    const eye = whole.toEye([0, 0, 0]);
    if (eye[2] > Overlay.nearest) this.ring(whole.toStage(eye), Math.max(8, whole.pixels / whole.radius), "guilty");
    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = colourOf("quiet");
    pen.fillText("where it is in the structure", x + 8, y + 12);
    pen.restore();
  }
}
