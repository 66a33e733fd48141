// Every .glb that Kiln wrote under a folder must pass the Khronos validator with no error or warning, and load in three.js.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { faultsOf } from './glb_faults.mjs';

function* builtFiles(folder, isOutput) {
  const entries = readdirSync(folder, { withFileTypes: true });
  isOutput ||= entries.some((entry) => entry.name === 'manifest.json');
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* builtFiles(path, isOutput);
    else if (isOutput && entry.isFile() && entry.name.endsWith('.glb')) yield path;
  }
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
