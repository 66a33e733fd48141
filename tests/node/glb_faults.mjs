// What the Khronos validator and three.js hold against a .glb.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';
import { loadGlb } from './load_glb.mjs';

export async function faultsOf(path) {
  const report = await validator.validateBytes(readFileSync(path), {
    externalResourceFunction: async (uri) => readFileSync(join(dirname(path), decodeURIComponent(uri))),
  });
  // The validator does not know KTX2, which the aircraft layout demands.
  const ktx2 = (report.info?.resources ?? []).filter(({ uri }) => uri?.endsWith('.ktx2')).map(({ pointer }) => pointer);
  const faults = report.issues.messages
    .filter(({ severity, code, pointer }) => severity <= 1 && !(code === 'IMAGE_UNRECOGNIZED_FORMAT' && ktx2.includes(pointer)))
    .map(({ code, pointer }) => `${code} at ${pointer}`);
  await loadGlb(path).catch((error) => faults.push(`three.js: ${error.message}`));
  return faults;
}
