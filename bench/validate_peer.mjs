// Runs Khronos's validator on the files named, and prints the least seconds of several passes once it is warm.
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';

const [passes, ...paths] = process.argv.slice(2);
const times = [];
while (times.length < Number(passes)) {
  const started = performance.now();
  for (const path of paths) await validator.validateBytes(readFileSync(path));
  times.push((performance.now() - started) / 1000);
}
console.log(Math.min(...times));
