// Joins boxes and prisms with Manifold's WebAssembly build. Reads them as JSON, and prints its best time and the result.
import { readFileSync } from 'node:fs';
import loadManifold from 'manifold-3d';

const library = await loadManifold();
library.setup();
const { Manifold } = library;
const parts = JSON.parse(readFileSync(0, 'utf8'));

// Manifold batches a run of operations only when nothing holds the steps between them.
function then(solid, change) {
  const changed = change(solid);
  solid.delete();
  return changed;
}

function solidOf(part) {
  const upright = (prism) => prism.rotate([0, 0, 90 + 180 / part.sides]).rotate([90, 0, 0]);
  const shape = part.size
    ? Manifold.cube(part.size, true)
    : then(Manifold.cylinder(part.height, part.radius, part.radius, part.sides, true), upright);
  return then(then(shape, (s) => s.rotate(part.rotate ?? [0, 0, 0])), (s) => s.translate(part.at));
}

function join(whole, part) {
  return then(solidOf(part), (solid) => then(whole, (all) => (part.cut ? all.subtract(solid) : all.add(solid))));
}

let best;
for (let run = 0; run < 5; run++) {
  const started = performance.now();
  const whole = parts.slice(1).reduce(join, solidOf(parts[0]));
  const triangles = whole.numTri();
  const seconds = (performance.now() - started) / 1000;
  if (!best || seconds < best.seconds) best = { seconds, triangles };
  whole.delete();
}
console.log(JSON.stringify(best));
