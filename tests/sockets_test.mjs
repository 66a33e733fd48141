// `kiln run` beside three.js playing the same .glb.
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { loadGlb } from './node/load_glb.mjs';
import { SOURCE, kiln, newProject } from './node/support.mjs';

const TOLERANCE = 1e-4;

// Keys that are far apart, a scale, a moved origin, and clips that end or jump.
const CRANE = `
origin: [0.3, 0.1, -0.2]
skin: rigid
parts:
  - { color: red, id: mast, box: { size: [0.4, 2, 0.4], at: [0, 1, 0] } }
  - { color: blue, id: boom, box: { size: [3, 0.3, 0.3], at: [1.5, 2, 0] } }
rig:
  mast: { pivot: [0, 0.2, 0] }
  boom: { parent: mast, pivot: [0, 2, 0], sockets: { hook: [3, 2, 0.1] } }
animations:
  swing: { fps: 3, poses: [{}, { mast: { rotate: [0, 170, 10], scale: 1.3 }, boom: { rotate: [20, 0, 55] } },
                           { root: { offset: [1, 0, 2] }, boom: { rotate: [0, -100, 0] } }] }
  lift: { fps: 2, loop: false, poses: [{}, { boom: { rotate: [0, 0, 70], offset: [0, 0.5, 0] } }] }
  jerk: { fps: 0.97, interpolation: step, poses: [{}, { mast: { rotate: [0, 90, 0] } }] }
`;

const project = newProject('sockets');
writeFileSync(join(project, 'models/crane.kiln.yaml'), CRANE);
copyFileSync(join(SOURCE, 'examples/explosion/models/guard.kiln.yaml'), join(project, 'models/guard.kiln.yaml'));
kiln(project, 'new', 'model', 'jet', '--template', 'aircraft');
kiln(project, 'build');

function run(...words) {
  return kiln(project, 'run', ...words, '--snapshot', 'Transform', '--precision', '7').trim().split('\n').map(JSON.parse);
}

async function player(model, name, loops) {
  const { scene, animations } = await loadGlb(join(project, `build/models/${model}.glb`));
  const clip = animations.find((each) => each.name.replace(/-loop$/, '') === name), mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(clip);
  if (!loops) Object.assign(action, { loop: LoopOnce, clampWhenFinished: true });
  return (seconds, node) => {
    action.reset().play();
    mixer.setTime(seconds);
    return scene.getObjectByName(node).getWorldPosition(new Vector3());
  };
}

const distance = (entity, place) => place.distanceTo(new Vector3(...entity.world));

for (const [model, clip, loops] of [['guard', 'walk', true], ['crane', 'swing', true], ['crane', 'lift', false],
  ['crane', 'jerk', true]]) {
  test(`each socket of the ${model} follows ${clip} on every frame`, async (context) => {
    const placeAt = await player(model, clip, loops), lines = run(model, '--play', clip, '--steps', '150', '--every', '1');
    const sockets = JSON.parse(kiln(project, 'run', model, '--snapshot', 'Socket')).entities.map(({ name }) => name);
    assert.ok(sockets.length > 0 && lines.length === 150);
    let worst = 0, reach = 0;
    for (const { tick, entities } of lines) {
      for (const socket of entities.filter(({ name }) => sockets.includes(name))) {
        worst = Math.max(worst, distance(socket, placeAt(tick / 60, socket.name)));
        reach = Math.max(reach, distance(socket, placeAt(0, socket.name)));
      }
    }
    context.diagnostic(`worst ${(worst * 1000).toFixed(4)} mm`);
    assert.ok(worst < TOLERANCE && reach > 0.1, `${worst} m apart, over a reach of ${reach} m`);
  });
}

test('a channel stands where its clip does', async () => {
  const { scene, animations } = await loadGlb(join(project, 'build/models/jet.glb')), mixer = new AnimationMixer(scene);
  const gear = animations.find(({ name }) => name === 'gear');
  mixer.clipAction(gear).play();
  mixer.setTime(0.6 * gear.duration);
  const [{ entities }] = run('jet', '--channel', 'gear=0.6', '--steps', '0');
  const moved = entities.filter(({ traits }) => 'qw' in traits.Transform);
  assert.ok(moved.length >= 3);
  for (const { name, traits: { Transform: { qx = 0, qy = 0, qz = 0, qw } } } of moved) {
    const { x, y, z, w } = scene.getObjectByName(name).quaternion;
    assert.ok(Math.hypot(x - qx, y - qy, z - qz, w - qw) < 1e-5, name);
  }
});
