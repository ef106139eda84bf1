// @ts-check
// Saves trees of three-mesh-bvh as a capture for "bvhcheck check". Copy this file
// into your project: it imports neither three nor three-mesh-bvh. MIT licence.

/**
 * @typedef {import('three').BufferGeometry} BufferGeometry
 * @typedef {import('three-mesh-bvh').MeshBVH} MeshBVH
 * @typedef {{ start: number, count: number }} Range Indices, as in BufferGeometry.drawRange.
 * @typedef {{ version?: number, roots: ArrayBufferLike[], index: ArrayLike<number> | null,
 *   indirectBuffer?: ArrayLike<number> | null }} Serialized
 *
 * @typedef {object} Tree
 * @property {MeshBVH} bvh
 * @property {string} [name] What findings call it. Unique; by default "mesh0", "mesh1" and so on.
 * @property {Range} [range] The "range" option of the build, if it had one.
 */

const NODE_SIZE = 32;
const LEAF = 0xffff;
const NO_TRIANGLE = 0xffffffff;

/**
 * Writes a capture into a folder, which is made if need be. Node only.
 *
 * @param {string} folder
 * @param {MeshBVH | Tree[]} trees
 * @returns {Promise<void>}
 */
export async function saveCapture(folder, trees) {
  const files = captureFiles(trees); // before any await, so that the trees cannot change
  const { mkdir, rename, rm, writeFile } = await import('node:fs/promises');
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of files) await writeFile(`${folder}/${name}.part`, bytes);
  // The manifest goes first and comes last, so it never names another capture's bytes.
  await rm(`${folder}/capture.json`, { force: true });
  for (const name of files.keys()) await rename(`${folder}/${name}.part`, `${folder}/${name}`);
}

/**
 * Returns the files of a capture by name, capture.json last. It runs in a browser too.
 *
 * @param {MeshBVH | Tree[]} trees
 * @returns {Map<string, Uint8Array>}
 */
export function captureFiles(trees) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const list = Array.isArray(trees) ? trees : [{ bvh: trees }];
  const structures = list.map((tree, i) => ({
    name: tree.name ?? `mesh${i}`,
    ...describe(tree, (role, array) => {
      const file = `mesh${i}.${role}`;
      files.set(file, new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
      return { file };
    }),
  }));
  return files.set('capture.json', new TextEncoder().encode(JSON.stringify({ version: 1, structures }, null, 2) + '\n'));
}

/**
 * Returns a structure of the manifest, without its name.
 *
 * @param {Tree} tree
 * @param {(role: string, array: ArrayBufferView) => { file: string }} store
 */
function describe({ bvh, range }, store) {
  const data = serialize(bvh);
  const { geometry } = bvh;
  const total = Math.floor((data.index?.length ?? geometry.attributes.position.count) / 3);
  const { nodes, roots } = joinRoots(data.roots);

  // A capture's tree must hold every triangle of its geometry, so those that the
  // build left out on purpose are taken out, and the rest are numbered anew.
  const wanted = drawnTriangles(geometry, range ?? geometry.drawRange, total);
  markTrianglesInLeaves(wanted, nodes, data.indirectBuffer);
  const kept = Uint32Array.from(wanted.keys()).filter((triangle) => wanted[triangle]);
  const renumbered = new Uint32Array(total).fill(NO_TRIANGLE);
  kept.forEach((triangle, i) => (renumbered[triangle] = i));
  if (kept.length < total) store('triangles.txt', new TextEncoder().encode(kept.join('\n') + '\n'));

  const indices = new Uint32Array(3 * kept.length).map((_, i) => {
    const corner = 3 * kept[Math.floor(i / 3)] + (i % 3);
    return data.index ? data.index[corner] : corner;
  });
  const entries = data.indirectBuffer
    ? Uint32Array.from(data.indirectBuffer, (triangle) => renumbered[triangle] ?? NO_TRIANGLE)
    : renumbered;
  return {
    layout: data.version ? 'three-mesh-bvh' : 'three-mesh-bvh-v0',
    nodes: store('nodes', nodes),
    roots,
    primitives: store('primitives', entries),
    geometries: [{ type: 'triangles', vertices: store('vertices', positions(geometry)), indices: store('indices', indices) }],
  };
}

/**
 * Serializes with the release that built the tree.
 *
 * @param {MeshBVH} bvh
 * @returns {Serialized}
 */
function serialize(bvh) {
  const library = /** @type {{ serialize?: (bvh: MeshBVH, options: object) => Serialized }} */ (bvh?.constructor);
  if (!library?.serialize) throw new TypeError('expected a MeshBVH, such as geometry.boundsTree');
  const data = library.serialize(bvh, { cloneBuffers: false });
  if ((data.version ?? 0) > 1) throw new Error(`version ${data.version} of three-mesh-bvh's serialized form is not supported`);
  return data;
}

/**
 * @param {ArrayBufferLike[]} buffers A tree for each run of triangles between the edges of groups.
 * @returns {{ nodes: Uint8Array, roots: number[] }}
 */
function joinRoots(buffers) {
  const nodes = new Uint8Array(buffers.reduce((size, buffer) => size + buffer.byteLength, 0));
  let end = 0;
  const roots = buffers.map((buffer) => {
    const start = end;
    nodes.set(new Uint8Array(buffer), start);
    end += buffer.byteLength;
    return start;
  });
  return { nodes, roots };
}

/**
 * Returns 1 for each triangle that lies in the range and, if there are groups, in one of them.
 * It does not look at the tree, or a triangle that the tree lost would go unnoticed.
 *
 * @param {BufferGeometry} geometry
 * @param {Range} range
 * @param {number} total
 * @returns {Uint8Array}
 */
function drawnTriangles(geometry, range, total) {
  const drawn = new Uint8Array(total);
  for (const group of geometry.groups.length ? geometry.groups : [range]) {
    const start = Math.max(0, range.start, group.start);
    const end = Math.max(start, Math.min(range.start + range.count, group.start + group.count));
    drawn.fill(1, Math.ceil(start / 3), Math.floor(end / 3));
  }
  return drawn;
}

/**
 * Older releases also build over the gaps between groups.
 *
 * @param {Uint8Array} marks
 * @param {Uint8Array} nodes
 * @param {Serialized['indirectBuffer']} indirect
 */
function markTrianglesInLeaves(marks, nodes, indirect) {
  const view = new DataView(nodes.buffer);
  for (let at = 0; at + NODE_SIZE <= nodes.length; at += NODE_SIZE) {
    if (view.getUint16(at + 30, true) !== LEAF) continue;
    const first = view.getUint32(at + 24, true);
    const end = Math.min(first + view.getUint16(at + 28, true), (indirect ?? marks).length);
    for (let entry = first; entry < end; entry++) marks[indirect ? indirect[entry] : entry] = 1;
  }
}

/**
 * Reads positions as a raycast does, so interleaved and normalized attributes need no case of their own.
 *
 * @param {BufferGeometry} geometry
 * @returns {Float32Array}
 */
function positions({ attributes: { position } }) {
  const xyz = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) {
    xyz[3 * i] = position.getX(i);
    xyz[3 * i + 1] = position.getY(i);
    xyz[3 * i + 2] = position.getZ(i);
  }
  return xyz;
}
