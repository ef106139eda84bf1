// @ts-check
// Usage: node cases.mjs FOLDER
// Saves FOLDER/RELEASE/CASE/sound, and beside it "damaged", in which a leaf lacks a triangle.
import assert from 'node:assert';

import { BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute, TorusKnotGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { MeshBVH as OldMeshBVH } from 'three-mesh-bvh-v0';

import { saveCapture } from '../save-capture.mjs';

/** @typedef {import('three').BufferGeometry} BufferGeometry */

/** @type {Record<string, (g: BufferGeometry) => BufferGeometry | void>} */
const shapes = {
  indexed: () => {},
  unindexed: (g) => g.toNonIndexed(),
  groups: (g) => [[0, 300], [240, 360], [600, 552]].forEach(([start, count]) => g.addGroup(start, count)),
  gaps: (g) => [[30, 600], [900, 150]].forEach(([start, count]) => g.addGroup(start, count)),
  'draw-range': (g) => g.setDrawRange(300, 600),
  'range-option': (g) => g.toNonIndexed(),
  interleaved: (g) => {
    const { array, count } = g.attributes.position;
    const rows = new Float32Array(5 * count).map((_, i) => (i % 5 < 2 ? NaN : array[3 * Math.floor(i / 5) + (i % 5) - 2]));
    g.setAttribute('position', new InterleavedBufferAttribute(new InterleavedBuffer(rows, 5), 3, 2));
  },
  normalized: (g) => g.setAttribute('position', new BufferAttribute(Int16Array.from(g.attributes.position.array, (x) => x * 1e4), 3, true)),
};

for (const [release, Library] of Object.entries({ 'three-mesh-bvh': MeshBVH, 'three-mesh-bvh-v0': OldMeshBVH })) {
  for (const [name, shape] of Object.entries(shapes)) {
    for (const indirect of [false, true]) {
      const knot = new TorusKnotGeometry(1, 0.4, 32, 6);
      const range = name === 'range-option' ? { start: 150, count: 450 } : undefined;
      const bvh = /** @type {MeshBVH} */ (new Library(shape(knot) ?? knot, { indirect, range }));
      const folder = `${process.argv[2]}/${release}/${name}${indirect ? '-indirect' : ''}`;
      await saveCapture(`${folder}/sound`, [{ name, bvh, range }]);

      const halves = new Uint16Array(MeshBVH.serialize(bvh, { cloneBuffers: false }).roots[0]);
      // The old release may also hold triangles that are not drawn, and losing one of those is no fault.
      const drawn = (/** @type {number} */ entry) => name === 'groups' || Math.abs(bvh.resolveTriangleIndex(entry) - 150) < 50;
      const leaf = halves.findIndex((half, i) => i % 16 === 15 && half === 0xffff && halves[i - 1] > 1 && drawn(halves[i - 3] + halves[i - 1] - 1));
      assert(leaf > 0, folder);
      halves[leaf - 1]--;
      await saveCapture(`${folder}/damaged`, [{ name, bvh, range }]);
    }
  }
}
