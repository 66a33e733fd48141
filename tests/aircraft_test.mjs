// Vehicles as an engine gets them: read by three.js, the Khronos validator and ktx-parse.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as ktx from 'ktx-parse';
import { AnimationMixer, Box3, LoopOnce, Triangle, Vector3 } from 'three';
import { decode, range } from './node/decode_ktx2.mjs';
import { faultsOf } from './node/glb_faults.mjs';
import { loadGlb } from './node/load_glb.mjs';
import { SOURCE, kiln, newProject, tryKiln } from './node/support.mjs';

const project = newProject('aircraft');
const STYLES = ['swept', 'delta', 'straight'];
kiln(project, 'config', 'set', 'export', '["aircraft"]');
cpSync(join(SOURCE, 'tests/godot/art/models/wagon.kiln.yaml'), join(project, 'models/wagon.kiln.yaml'));
appendFileSync(join(project, 'models/wagon.kiln.yaml'), 'cockpit: { eye: [0, 1.6, 1], ids: [seat] }\n');
for (const style of STYLES) {
  kiln(project, 'new', 'model', style, '--template', 'aircraft', '--wing-style', style, '--lod', '--tex-size', '64');
}
const { findings } = JSON.parse(kiln(project, 'build', '--json'));

const built = (path) => join(project, 'build', path);
const names = (items) => items.map(({ name }) => name).sort();
const boxOf = (object) => new Box3().setFromObject(object, true);

// By its name in the file, which three.js changes when the scene has it too.
function place(gltf, name) {
  let found;
  gltf.scene.traverse((node) => node.userData.name === name && (found = node));
  return found.getWorldPosition(new Vector3());
}

function assertNear(values, expected, tolerance = 1e-4) {
  assert.ok([...values].every((value, i) => Math.abs(value - expected[i]) <= tolerance), `${[...values]} is not ${expected}`);
}

// As the game does it: a share of the clip's duration.
function scrub(gltf, channel, share) {
  const [mixer, clip] = [new AnimationMixer(gltf.scene), gltf.animations.find(({ name }) => name === channel)];
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  mixer.update(share * clip.duration);
  gltf.scene.updateMatrixWorld();
}

function meshesOf(object) {
  const meshes = [];
  object.updateMatrixWorld();
  object.traverse((node) => node.isMesh && meshes.push(node));
  return meshes;
}

const trianglesOf = (object) => meshesOf(object).flatMap(({ geometry: { index, attributes }, matrixWorld }) =>
  range(index.count / 3).map((t) => new Triangle(...range(3).map((k) =>
    new Vector3().fromBufferAttribute(attributes.position, index.getX(3 * t + k)).applyMatrix4(matrixWorld)))));

for (const [path, prefix] of [['models/wagon.glb', ''], ['aircraft/wagon/wagon.glb', 'wagon_']]) {
  test(`${path}: a channel is one clip, on only the nodes that it moves`, async () => {
    const gltf = await loadGlb(built(path));
    const tracks = Object.fromEntries(gltf.animations.map((clip) => [clip.name, names(clip.tracks)]));
    assert.deepEqual(tracks, {
      bay: [`${prefix}door.position`, `${prefix}door.quaternion`],
      rudder: [`${prefix}seat.quaternion`],
      prop_spin: [`${prefix}fan.quaternion`],
    });
  });

  test(`${path}: scrubbing passes through the stops, from rest at neutral`, async () => {
    const gltf = await loadGlb(built(path));
    const shift = 0.05; // `origin: base` centres the wagon with its door
    for (const [share, x, z] of [[0, 0.6, -0.4], [0.25, 0.7, -0.4], [0.5, 0.8, -0.4], [1, 1.6, 0.6]]) {
      scrub(gltf, 'bay', share);
      assertNear(place(gltf, 'door_handle'), [x - shift, 0.5, z]);
    }
    const turns = [['rudder', 'seat', [[0, -10], [0.25, -5], [0.5, 0], [1, 30]]], ['prop_spin', 'fan', [[0.1, 36], [0.6, 216], [1, 0]]]];
    for (const [channel, id, stops] of turns) {
      for (const [share, degrees] of stops) {
        scrub(gltf, channel, share);
        const ahead = gltf.scene.getObjectByName(prefix + id).getWorldDirection(new Vector3());
        assertNear(ahead, [Math.sin(degrees * Math.PI / 180), 0, Math.cos(degrees * Math.PI / 180)]);
      }
    }
  });

  test(`${path}: twins stand where their nodes do, sets are tagged and markers are empty`, async () => {
    const gltf = await loadGlb(built(path));
    const { nodes } = gltf.parser.json;
    const node = (name) => nodes.find((other) => other.name === name);
    const twins = names(nodes).filter((name) => name.endsWith('_b'));
    assert.deepEqual(twins, prefix ? ['wagon_b', 'wagon_door_b'] : ['door_b', 'root_b']);
    for (const twin of twins) assertNear(place(gltf, twin), place(gltf, twin.slice(0, -2)).toArray());
    assert.deepEqual(['seat', 'load', 'door'].map((id) => node(prefix + id).extras.fl_variant), [['coach', 'taxi'], ['goods'], undefined]);
    const hitch = prefix ? 'hitch' : 'root_hitch';
    assert.equal(node(hitch).mesh, undefined);
    assertNear(place(gltf, hitch), [-0.05, 0.2, 1.5]);
  });
}

for (const stem of ['models/wagon.', 'aircraft/wagon/wagon_']) {
  test(`${stem}shadow.glb is a convex hull around the model`, async () => {
    const [hull, model] = await Promise.all([`${stem}shadow.glb`, 'models/wagon.glb'].map((path) => loadGlb(built(path))));
    assert.equal(hull.parser.json.materials, undefined);
    const points = trianglesOf(model.scene).flatMap(({ a, b, c }) => [a, b, c]);
    for (const face of trianglesOf(hull.scene)) {
      const heights = points.map((point) => face.getNormal(new Vector3()).dot(point.clone().sub(face.a)));
      assertNear([Math.max(...heights)], [0], 0.005);
    }
    assertNear(boxOf(hull.scene).getSize(new Vector3()), [1.1, 1.45, 3]);
  });

  test(`${stem}cockpit.glb holds its ids and the eye`, async () => {
    const cockpit = await loadGlb(built(`${stem}cockpit.glb`));
    assertNear(place(cockpit, 'camera_anchor'), [-0.05, 1.6, 1]);
    assertNear(boxOf(cockpit.scene).getSize(new Vector3()), [0.6, 0.2, 0.6]);
  });
}

test('the textures give each face its paint, and soot only after damage', async () => {
  const read = (name) => ktx.read(readFileSync(built(`textures/wagon_${name}.ktx2`)));
  const [diffuse, orm, sooty] = ['diffuse', 'orm', 'dmg_diffuse'].map(read);
  assert.deepEqual([diffuse.vkFormat, orm.vkFormat], [ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK, ktx.VK_FORMAT_BC1_RGB_UNORM_BLOCK]);
  assert.deepEqual([diffuse.pixelWidth, diffuse.levels.length], [128, 8]);
  const texelsUnder = (object, texture) => {
    const [texels, { uv }] = [decode(texture), meshesOf(object)[0].geometry.attributes];
    return range(uv.count).map((v) => texels[128 * Math.floor(128 * uv.getY(v)) + Math.floor(128 * uv.getX(v))]);
  };
  const { scene, parser } = await loadGlb(built('aircraft/wagon/wagon.glb'));
  for (const [id, color] of [['door', [0x2f, 0x6f, 0xd0]], ['seat', [0xf2, 0xc1, 0x4e]]]) {
    for (const texel of texelsUnder(scene.getObjectByName(`wagon_${id}`), diffuse)) assertNear(texel, color, 3);
    for (const texel of texelsUnder(scene.getObjectByName(`wagon_${id}`), orm)) assertNear(texel, [255, 128, 0], 3);
  }
  const reds = texelsUnder(scene.getObjectByName('wagon_b'), sooty).map(([red]) => red);
  assert.ok(Math.min(...reds) < 120 && Math.max(...reds) > 220, `${reds}`);
  const uris = ['diffuse', 'orm', 'dmg_diffuse', 'dmg_orm'].map((name) => `../../textures/wagon_${name}.ktx2`);
  assert.deepEqual(parser.json.images.map(({ uri }) => uri), uris);
});

for (const style of STYLES) {
  const file = (suffix) => built(`aircraft/${style}/${style}${suffix}.glb`);

  test(`the ${style} fighter has every file of the layout, and each is valid`, async () => {
    assert.deepEqual(findings.filter(({ path }) => path.includes(style)), []);
    const paths = ['', '_cockpit', '_dmg', '_lod0', '_lod1', '_lod2', '_shadow'].map(file);
    assert.equal(readdirSync(built(`aircraft/${style}`)).length, paths.length);
    for (const path of paths) assert.deepEqual(await faultsOf(path), [], path);
    const { status, stderr } = tryKiln(project, 'validate-mesh', ...paths);
    assert.deepEqual([status, stderr.match(/\[[EW]\d+\]/g)], [0, ['[W210]']], stderr);

    const full = JSON.parse(readFileSync(built('manifest.json'))).models[style].triangles;
    const lods = await Promise.all(range(3).map((n) => loadGlb(file(`_lod${n}`))));
    assertNear(lods.map(({ scene }) => trianglesOf(scene).length / full), [0.5, 0.2, 0.05], 0.04);
  });

  test(`the ${style} fighter stands level on its gear, and its surfaces turn the right way`, async () => {
    const gltf = await loadGlb(file('_dmg'));
    const box = (id) => boxOf(gltf.scene.getObjectByName(`${style}_${id}`));
    scrub(gltf, 'gear', 1);
    const wheels = ['gear_nose', 'gear_l', 'gear_r'].map((id) => box(id).min.y);
    assertNear(wheels, Array(3).fill(boxOf(gltf.scene).min.y), 0.05);
    // Each is [channel, id, axis, the way that it goes at 1]. The right wing is at -x.
    for (const [channel, id, axis, sign] of [
      ['flaps', 'flap_l', 'y', -1], ['flaps', 'flap_r', 'y', -1], ['aileron', 'aileron_l', 'y', -1],
      ['aileron', 'aileron_r', 'y', 1], ['elevator', 'elevator', 'y', 1], ['rudder', 'rudder', 'x', -1], ['canopy', 'canopy', 'y', 1],
    ]) {
      const middle = () => box(id).getCenter(new Vector3())[axis];
      scrub(gltf, channel, /flaps|canopy/.test(channel) ? 0 : 0.5);
      const rest = middle();
      scrub(gltf, channel, 1);
      assert.ok(sign * (middle() - rest) > 0.03, id);
    }
  });
}

test('--length scales the fighter, and a removed model takes its files along', async () => {
  kiln(project, 'new', 'model', 'drone', '--template', 'aircraft', '--length', '6', '--seed', '7', '--tex-size', '64');
  kiln(project, 'build');
  assertNear([boxOf((await loadGlb(built('aircraft/drone/drone.glb'))).scene).getSize(new Vector3()).z], [6], 0.01);
  assert.match(readFileSync(join(project, 'models/drone.kiln.yaml'), 'utf8'), /seed: 7,/);
  const present = () => ['aircraft/drone/drone_lod0.glb', 'aircraft/drone/drone.glb', 'textures/drone_dmg_orm.ktx2'].map((path) => existsSync(built(path)));
  assert.deepEqual(present(), [false, true, true]);
  rmSync(join(project, 'models/drone.kiln.yaml'));
  kiln(project, 'build');
  assert.deepEqual(present(), [false, false, false]);
});
