// @ts-check
// Usage: node time-validate.mjs FOLDER
// Times the library's own validateBounds on a terrain of a million triangles, and saves
// the same tree in FOLDER for "bvhcheck bench FOLDER".
import { PlaneGeometry } from 'three';
import { MeshBVH, validateBounds } from 'three-mesh-bvh';

import { saveCapture } from './save-capture.mjs';

/**
 * @param {number} cells along each side
 * @returns {PlaneGeometry}
 */
function terrain(cells) {
	const geometry = new PlaneGeometry(2, 2, cells, cells);
	const positions = geometry.attributes.position;
	for (let i = 0; i < positions.count; i++) {
		const [x, y] = [positions.getX(i), positions.getY(i)];
		positions.setZ(i, 0.2 * Math.sin(3 * x) * Math.sin(2 * y) + 0.02 * Math.sin(31 * x) * Math.sin(37 * y));
	}
	return geometry;
}

/**
 * @param {MeshBVH} bvh
 * @returns {number} milliseconds
 */
function timeValidation(bvh) {
	const start = performance.now();
	if (!validateBounds(bvh)) throw new Error('validateBounds rejects the tree');
	return performance.now() - start;
}

const bvh = new MeshBVH(terrain(708));
const least = Math.min(...Array.from({ length: 7 }, () => timeValidation(bvh)));
console.log(`validateBounds: ${least.toFixed(0)} ms, the least of 7 runs`);
await saveCapture(process.argv[2] ?? 'build/terrain', bvh);
