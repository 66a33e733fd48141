// Imported clips and attachments, with both the source and the result played by three.js.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AnimationMixer, LoopOnce, PropertyBinding, Quaternion, Raycaster, Triangle, Vector3 } from 'three';
import { loadGlb } from './node/load_glb.mjs';
import { KILN, kiln, newProject, SOURCE } from './node/support.mjs';

const IMPORTS = join(SOURCE, '../shared/corpus/imports');
const data = (name) => readFileSync(join(SOURCE, `tests/data/${name}.kiln.yaml`), 'utf8');
const shared = { skip: !existsSync(IMPORTS) && '../shared is not there' };
const project = newProject('retarget');

function build(name, text) {
  writeFileSync(join(project, `models/${name}.kiln.yaml`), text);
  const run = spawnSync(KILN, ['build', name, '--json'], { cwd: project });
  return JSON.parse(run.stdout).findings;
}

function built(name, text) {
  assert.deepEqual(build(name, text), []);
  return loadGlb(join(project, `build/models/${name}.glb`));
}

function bring(path) {
  const name = path.split('/').at(-1);
  writeFileSync(join(project, 'imports', name), readFileSync(join(IMPORTS, path)));
  return loadGlb(join(IMPORTS, path));
}

const clipOf = (gltf, name) => gltf.animations.find((clip) => clip.name.replace('-loop', '') === name);
const node = (gltf, name) => gltf.scene.getObjectByName(PropertyBinding.sanitizeNodeName(name));
const place = (gltf, name) => node(gltf, name).getWorldPosition(new Vector3());
const turn = (gltf, name) => node(gltf, name).getWorldQuaternion(new Quaternion());
const direction = (gltf, from, to) => place(gltf, to).sub(place(gltf, from));
const degrees = (a, b) => (a.angleTo(b) * 180) / Math.PI;

function pose(gltf, name, seconds) {
  gltf.mixer?.stopAllAction();
  gltf.mixer = new AnimationMixer(gltf.scene);
  const action = gltf.mixer.clipAction(clipOf(gltf, name)).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  action.play();
  gltf.mixer.setTime(seconds);
  gltf.scene.updateMatrixWorld(true);
}

function* vertices(object, wanted = () => true) {
  const meshes = [];
  object.traverse((mesh) => mesh.isMesh && meshes.push(mesh));
  for (const mesh of meshes) {
    for (let i = 0; i < mesh.geometry.attributes.position.count; i++) {
      if (wanted(mesh, i)) yield mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld);
    }
  }
}

const isSole = (mesh, i) => mesh.isSkinnedMesh && mesh.geometry.attributes.position.getY(i) < 0.1;
const lowest = (gltf, wanted) => Math.min(...[...vertices(gltf.scene, wanted)].map((point) => point.y));

const LIMBS = [['upperarm', 'lowerarm'], ['lowerarm', 'hand'], ['upperleg', 'lowerleg'], ['lowerleg', 'foot']];
const BONES = [['hips', 'spine'], ['spine', 'chest'], ['chest', 'head'],
  ...['_l', '_r'].flatMap((side) => LIMBS.map((pair) => pair.map((id) => id + side)))];

test('the sergeant follows KayKit clips with his feet on the ground', shared, async () => {
  const sources = {
    walk: [await bring('kaykit-adventurers-2/Rig_Medium_MovementBasic.glb'), 'Walking_A'],
    death: [await bring('kaykit-adventurers-2/Rig_Medium_General.glb'), 'Death_A'],
  };
  const model = await built('sergeant', `${data('sergeant')}
  jump: { import: imports/Rig_Medium_MovementBasic.glb, clip: Jump_Full_Long, loop: false }`);
  sources.jump = [sources.walk[0], 'Jump_Full_Long'];
  const heights = { walk: [], death: [], jump: [] };
  let worst = 0;
  for (const [name, [source, clip]] of Object.entries(sources)) {
    for (let frame = 0; frame <= Math.round(30 * clipOf(source, clip).duration); frame++) {
      pose(source, clip, frame / 30);
      pose(model, name, frame / 30);
      for (const bone of BONES) {
        const wanted = direction(source, ...bone.map((id) => id.replace('_', '.')));
        worst = Math.max(worst, degrees(direction(model, ...bone), wanted));
      }
      heights[name].push(lowest(model, name === 'death' ? (mesh) => mesh.isSkinnedMesh : isSole));
    }
  }
  const off = Math.max(...heights.walk.map(Math.abs));
  console.log(`worst bone ${worst.toFixed(3)} degrees; planted foot ${(1000 * off).toFixed(1)} mm from the ground`);
  assert.ok(worst < 1);
  assert.ok(off < 0.02);
  const peak = heights.death.indexOf(Math.max(...heights.death));
  pose(...sources.death, peak / 30);
  assert.ok(heights.death[peak] > 0.15);
  assert.ok(Math.abs(heights.death[peak] - (lowest(sources.death[0]) * 0.86) / 0.406) < 0.01);
  assert.ok(Math.abs(heights.death.at(-1)) < 0.15);
  assert.ok(!clipOf(model, 'walk').tracks.some((track) => track.name.endsWith('.scale')));
  assert.ok(clipOf(model, 'jump').tracks.some((track) => track.times.length < heights.jump.length / 2));
});

test('a pony walks and gallops through a joint map', shared, async () => {
  const horse = await bring('derived/Horse.glb');
  const text = data('pony');
  const pony = await built('pony', text);
  const rest = { torso: place(horse, 'Torso'), body: place(pony, 'body') };
  for (const [name, clip] of [['walk', 'Walk'], ['gallop', 'Gallop']]) {
    for (let frame = 0; frame < 17; frame++) {
      pose(horse, clip, frame / 30);
      pose(pony, name, frame / 30);
      assert.ok(degrees(direction(pony, 'arm_l', 'cannon_l'), direction(horse, 'FrontUpperLeg.L', 'FrontLowerLeg.L')) < 1);
      const travel = place(horse, 'Torso').sub(rest.torso).multiplyScalar(rest.body.y / rest.torso.y);
      assert.ok(place(pony, 'body').sub(rest.body).distanceTo(travel) < 0.001);
    }
  }
  await bring('quaternius/Horse.glb'); // its clips are called "AnimalArmature|Walk"
  assert.deepEqual(build('pony', text), []);
  const [finding] = build('pony', text.replace('Neck1', 'Nek1'));
  assert.match(`${finding.rule} ${JSON.stringify(finding)}`, /^E008.*did you mean 'Neck1'/);
});

// Writes a copy of a .glb with its nodes renamed.
function rename(from, to, nameOf) {
  const file = readFileSync(from), length = file.readUInt32LE(12), json = JSON.parse(file.subarray(20, 20 + length));
  for (const item of json.nodes) item.name = nameOf(item.name);
  const text = JSON.stringify(json), chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const copy = Buffer.concat([file.subarray(0, 20), chunk, file.subarray(20 + length)]);
  copy.writeUInt32LE(copy.length, 8);
  copy.writeUInt32LE(chunk.length, 12);
  writeFileSync(to, copy);
}

test('Mixamo and Godot names are known, and keep, offset and speed tune a clip', async () => {
  const FIGURE = 'extends: [body_toy, head_toy]\nbudget: 3000\nanimations:\n';
  const source = await built('actor', `${FIGURE}  run: { fps: 10, cycle: { type: run, frames: 10 } }`);
  const { humanoid } = JSON.parse(readFileSync(join(project, 'build/manifest.json'))).models.actor;
  assert.equal(humanoid.upperleg_r.mixamo, 'mixamorig:RightUpLeg');
  for (const naming of ['mixamo', 'godot']) {
    rename(join(project, 'build/models/actor.glb'), join(project, `imports/${naming}.glb`),
      (name) => humanoid[name]?.[naming] ?? name);
  }
  const model = await built('double', `${FIGURE}
  mixamo: { import: imports/mixamo.glb, fps: 10 }
  godot: { import: imports/godot.glb, fps: 20, speed: 2, loop: false }
  tuned: { import: imports/godot.glb, retarget: { keep: { upperarm: 0, upperarm_r: 0.5 }, offset: { head: [0, 30, 0] } } }`);
  pose(source, 'run', 0.2);
  for (const [name, seconds] of [['mixamo', 0.2], ['godot', 0.1]]) {
    pose(model, name, seconds);
    for (const [, id] of BONES) assert.ok(place(model, id).distanceTo(place(source, id)) < 0.1, id);
    for (const bone of BONES) assert.ok(degrees(direction(model, ...bone), direction(source, ...bone)) < 0.3);
  }
  assert.ok(Math.abs(clipOf(model, 'godot').duration - 0.5) < 1e-6);
  assert.ok(Math.abs(clipOf(model, 'mixamo').duration - 1) < 1e-6, 'a loop keeps its period');
  pose(model, 'tuned', 0.2);
  const local = (gltf, id) => degrees(node(gltf, id).quaternion, new Quaternion());
  assert.ok(local(model, 'upperarm_l') < 0.1);
  assert.ok(Math.abs(local(model, 'upperarm_r') - local(source, 'upperarm_r') / 2) < 0.2);
  const turned = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 6).multiply(turn(source, 'head'));
  assert.ok(degrees(turn(model, 'head'), turned) < 0.3);
  assert.match(JSON.stringify(build('double', `${FIGURE}  a: { import: imports/godot.glb, clip: rum }`)), /E008.*run-loop/);
});

function distanceTo(mesh, point) {
  const corners = [...vertices(mesh)], { index } = mesh.geometry, near = new Vector3();
  let least = Infinity;
  for (let i = 0; i < index.count; i += 3) {
    const triangle = new Triangle(...[0, 1, 2].map((k) => corners[index.getX(i + k)]));
    least = Math.min(least, triangle.closestPointToPoint(point, near).distanceTo(point));
  }
  return least;
}

const helmet = (file, meshes, height) => `fit_to: { file: imports/${file}, bone: head, meshes: [${meshes}] }
parts:
  - { sphere: { at: [0, ${height}, 0], radius: 0.8 }, color: grey, shell: { thickness: 0.04, open: -y },
      fit: { to: target, gap: 0.015 } }
`;

test('a helmet hung on the Knight\'s bone lies at its gap from his head', shared, async () => {
  const knight = await bring('kaykit-adventurers-2/Knight.glb'), text = helmet('Knight.glb', 'Knight_Head', 1.78);
  const pot = await built('pot', text), head = node(knight, 'Knight_Head');
  assert.equal(pot.scene.children[0].name, 'pot_on_head');
  node(knight, 'head').add(pot.scene);
  knight.scene.updateMatrixWorld(true);
  const points = [...vertices(pot.scene)].filter((_, i) => i % 20 === 0), gaps = points.map((point) => distanceTo(head, point));
  console.log(`the helmet lies ${Math.min(...gaps).toFixed(4)} to ${Math.max(...gaps).toFixed(4)} m from the head`);
  assert.ok(Math.min(...gaps) > 0.007 && Math.max(...gaps) < 0.063 && Math.max(...gaps) > 0.05);
  // No wall lines the eyes or the hair from inside: a ray from the middle of the head meets nothing before the scalp.
  pot.scene.traverse((mesh) => mesh.isMesh && (mesh.material.side = 2));
  for (const point of points) {
    const middle = new Vector3(0, 1.8, 0), ray = new Raycaster(middle, point.clone().sub(middle).normalize());
    assert.ok(ray.intersectObject(pot.scene).every((hit) => hit.distance > 0.35));
  }
  const rules = (more) => build('pot', more).map((finding) => finding.rule);
  assert.deepEqual(rules(`${text}  - { sphere: { at: [0, 2.05, 0], radius: 0.25 }, color: red }`), ['W113']);
  assert.deepEqual(rules(text.replace('Knight_Head', 'Knight_Hed').replace('bone: head', 'bone: neck')), ['E010', 'E010']);
});

test('an attachment follows its character\'s file', async () => {
  const heights = [];
  for (const radius of [0.2, 0.3]) {
    await built('ball', `skin: rigid\nrig: { head: { pivot: [0, 0.25, 0] } }\nlint: { disable: [W106] }
parts: [{ id: head, color: red, sphere: { at: [0, 0.3, 0], radius: ${radius} } }]`);
    copyFileSync(join(project, 'build/models/ball.glb'), join(project, 'imports/ball.glb'));
    const cap = await built('cap', helmet('ball.glb', '', 0.3));
    cap.scene.updateMatrixWorld(true);
    heights.push(Math.max(...[...vertices(cap.scene)].map((point) => point.y)) - (0.05 + radius + 0.055));
  }
  assert.ok(heights.every((error) => Math.abs(error) < 0.002), `${heights}`);
  kiln(project, 'preview', 'cap', '--fit');
  assert.ok(existsSync(join(project, 'previews/cap/fit.png')));
});
