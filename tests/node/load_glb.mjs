// Loads a .glb with three.js, outside a browser.
import { readFileSync } from 'node:fs';
import { Texture } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

globalThis.self ??= globalThis;

export function loadGlb(path) {
  const file = readFileSync(path);
  // Node cannot decode images; the Khronos validator checks those.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  return loader.parseAsync(file.buffer.slice(file.byteOffset, file.byteOffset + file.length), '');
}
