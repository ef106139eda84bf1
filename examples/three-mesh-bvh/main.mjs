// @ts-check
// Usage: node main.mjs FOLDER
// Saves a sound tree in FOLDER/built, and one that missed its refit in FOLDER/stale.
import { TorusKnotGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

import { saveCapture } from './save-capture.mjs';

const folder = process.argv[2] ?? 'build';
const geometry = new TorusKnotGeometry();
const bvh = new MeshBVH(geometry);
await saveCapture(`${folder}/built`, bvh);

geometry.attributes.position.setY(0, 3);
await saveCapture(`${folder}/stale`, bvh);
