// Every .glb that Kiln wrote under a folder must pass the Khronos validator with no error or warning, and load in three.js.
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';
import { loadGlb } from './load_glb.mjs';

function* builtFiles(folder, isOutput) {
  const entries = readdirSync(folder, { withFileTypes: true });
  isOutput ||= entries.some((entry) => entry.name === 'manifest.json');
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* builtFiles(path, isOutput);
    else if (isOutput && entry.isFile() && entry.name.endsWith('.glb')) yield path;
  }
}

async function faultsOf(path) {
  const report = await validator.validateBytes(readFileSync(path), {
    externalResourceFunction: async (uri) => readFileSync(join(dirname(path), decodeURIComponent(uri))),
  });
  const faults = report.issues.messages.filter((issue) => issue.severity <= 1).map((issue) => `${issue.code} at ${issue.pointer}`);
  await loadGlb(path).catch((error) => faults.push(`three.js: ${error.message}`));
  return faults;
}

let passed = 0;
let failed = 0;
for (const path of builtFiles(process.argv[2], false)) {
  const faults = await faultsOf(path).catch((error) => [String(error)]);
  if (faults.length) console.log(`${path}: ${faults.slice(0, 5).join('; ')}`);
  if (faults.length) failed++;
  else passed++;
}
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed || !passed ? 1 : 0);
