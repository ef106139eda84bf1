// @ts-check

/** @typedef {{role: string, min: Vec, max: Vec}} Box */
/** @typedef {{role: string, text: string, at: Vec[]}} Label */
/**
 * One picture, in a space whose unit sphere holds the fault. Triangles are float32 corners in base64.
 * @typedef {object} View
 * @property {string} [title]
 * @property {string} story
 * @property {Vec} from the direction to the camera
 * @property {Vec} up
 * @property {number} mesh the index of the whole structure's mesh
 * @property {Vec} meshCentre
 * @property {number} meshScale
 * @property {string} [near] finer triangles, which replace the mesh within nearRadius
 * @property {number} nearRadius
 * @property {{role: string, triangles: string}[]} [solids]
 * @property {Box[]} [boxes]
 * @property {Label[]} [labels]
 * @property {Vec[]} [ray] a point on the witness ray, and its hit
 * @property {Vec[]} [link] the ends of a link that closes a cycle
 * @property {{role: string, text: string}[]} [path]
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{meshes: {triangles: string}[] | null, views: View[] | null}} */
const pictures = JSON.parse(element("pictures").textContent ?? "");
const stage = element("stage");
const canvases = /** @type {HTMLCanvasElement[]} */ ([element("solids"), element("overlay")]);
const pen = /** @type {CanvasRenderingContext2D} */ (canvases[1].getContext("2d"));
const context = canvases[0].getContext("webgl2", { alpha: false });
let solids = context && new Solids(context);

/** @type {Record<string, string>} */
const legend = {
  missed: "missed by rays",
  subject: "the input concerned",
  stored: "as the tree holds it",
  guilty: "box at fault",
  other: "related box",
  ancestor: "boxes above it",
  sound: "the tree's first boxes",
  ray: "witness ray, whose hit is lost",
  mesh: "the rest",
};

/** @type {View | undefined} */
let view;
let camera = new Camera([0, 0, 0], 1, [0, 0, 1], [0, 1, 0]);
let waiting = false;

function redraw() {
  if (!waiting) requestAnimationFrame(draw);
  waiting = true;
}

function draw() {
  waiting = false;
  const [width, height, ratio] = [stage.clientWidth, stage.clientHeight, devicePixelRatio];
  for (const canvas of canvases) {
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    canvas.hidden = !view;
  }
  if (!view) return;
  const mesh = pictures.meshes?.[view.mesh].triangles ?? "";
  camera.rect = { x: 0, y: 0, width, height };
  solids?.draw(view, mesh, camera, ratio, false);

  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  const overlay = new Overlay(pen, camera);
  for (const box of view.boxes ?? []) overlay.box(box);
  if (view.link) overlay.link(view.link);
  if (view.ray) overlay.ray(view.ray);
  let leftTop = 14;
  if (solids && view.meshScale > 2.5 * camera.radius && width > 600) {
    const whole = new Camera(view.meshCentre, view.meshScale, camera.from, camera.up);
    whole.rect = { x: 14, y: 14, width: 190, height: 150 };
    solids.draw(view, mesh, whole, ratio, true);
    overlay.inset(whole);
    leftTop += whole.rect.height + 14;
  }
  overlay.labels(view.labels ?? [], leftTop);
}

/** @param {string} id @param {{role: string, text: string}[]} items */
function list(id, items) {
  element(id).replaceChildren(...items.map(({ role, text }) => {
    const item = document.createElement("li");
    item.textContent = text;
    item.style.setProperty("--role", colourOf(role));
    item.classList.toggle("outline", Boolean(view?.boxes?.some((box) => box.role === role)));
    return item;
  }));
}

/** @param {boolean} whole */
function frame(whole) {
  if (view) camera = new Camera(whole ? view.meshCentre : [0, 0, 0], whole ? view.meshScale : 1, view.from, view.up);
  redraw();
}

/** Shows the entry that the address names, or else the first finding, or else the scene. */
function choose() {
  const entry = document.getElementById("link-" + location.hash.slice(1)) ?? document.querySelector(".entries .entry") ?? document.querySelector(".entry");
  if (!(entry instanceof HTMLElement)) return;
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry.setAttribute("aria-current", "true");
  entry.scrollIntoView({ block: "nearest" });
  view = pictures.views?.[Number(entry.dataset.view)];

  /** @type {(tag: string) => string} */
  const textOf = (tag) => entry.querySelector(tag)?.textContent ?? "";
  element("title").textContent = view?.title ?? [textOf("b"), textOf("span")].filter(Boolean).join(": ");
  element("story").textContent = view?.story ?? "This finding has no picture. To keep the page small, only the first of each code have one.";
  if (!solids) element("story").append(" This browser has no WebGL 2, so triangles are not drawn.");
  element("witness").textContent = textOf("samp");
  const roles = new Set([...(view?.solids ?? []), ...(view?.boxes ?? []), ...(view?.labels ?? [])].map((part) => part.role));
  if (view && !view.title) roles.add("mesh");
  list("legend", Object.entries(legend).filter(([role]) => roles.has(role)).map(([role, text]) => ({ role, text })));
  list("path", view?.path ?? []);
  frame(false);
}

stage.addEventListener("pointerdown", (event) => {
  if (event.target instanceof HTMLCanvasElement) stage.setPointerCapture(event.pointerId);
});
stage.addEventListener("pointermove", (event) => {
  if (!stage.hasPointerCapture(event.pointerId)) return;
  camera[event.shiftKey || event.buttons > 1 ? "pan" : "orbit"](event.movementX, event.movementY);
  redraw();
});
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 600 : 20));
  redraw();
}, { passive: false });
stage.addEventListener("keydown", (event) => {
  /** @type {Record<string, Vec | undefined>} across, down and away */
  const moves = { ArrowLeft: [-20, 0, 0], ArrowRight: [20, 0, 0], ArrowUp: [0, -20, 0], ArrowDown: [0, 20, 0], "+": [0, 0, -0.2], "-": [0, 0, 0.2] };
  const move = moves[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  camera[event.shiftKey ? "pan" : "orbit"](move[0], move[1]);
  camera.zoom(move[2]);
  redraw();
});
stage.addEventListener("contextmenu", (event) => event.preventDefault());
canvases[0].addEventListener("webglcontextlost", (event) => event.preventDefault());
canvases[0].addEventListener("webglcontextrestored", () => {
  solids = context && new Solids(context);
  redraw();
});
element("close").addEventListener("click", () => frame(false));
element("whole").addEventListener("click", () => frame(true));
addEventListener("hashchange", choose);
new ResizeObserver(() => {
  if (camera.rect.width !== stage.clientWidth || camera.rect.height !== stage.clientHeight) draw();
}).observe(stage);
choose();
