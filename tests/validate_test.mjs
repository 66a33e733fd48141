// `kiln validate` and its kin: for each rule, a file that breaks it and no other.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { MadeGltf } from './node/made_gltf.mjs';
import { SOURCE, kiln, newFolder, tryKiln } from './node/support.mjs';

const PNG = readFileSync(join(SOURCE, 'docs/images/toadstool.png'));
const KTX2 = Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1');
const [DOWN, REST, UP] = [[0, -1, 0], [0, 0, 0], [0, 1, 0]];
const turnNormals = (shape) => (shape.normals = shape.normals.map((normal) => normal.map((value) => -value)));
const turnFaces = (shape, count) => shape.triangles.slice(0, count).forEach((triangle) => triangle.reverse());
const flip = (shape) => [turnNormals(shape), turnFaces(shape)];

// [the codes due, what the file has, how to make it, the file's name]
const GENERAL = [
  ['', 'nothing wrong', () => {}],
  ['', 'a skin, a PNG and any names', (m) => [m.skin(), m.texture({ uri: 'a%20b.png' }, PNG), m.root({ name: 'A b' })]],
  ['', 'a required extension', (m) => (m.json.extensionsRequired = ['EXT_texture_webp'])],
  ['', 'smaller LODs, in the order of their numbers', (m) => [m.sibling('_lod2', 9), m.sibling('_lod10', 3)]],
  ['', "another model's LOD beside it", (m) => m.sibling('ski_lod0', 30)],
  ['E201', 'half its bytes', (m) => (m.files['jet.glb'] = m.glb().subarray(0, 500))],
  ['E201', 'broken JSON', (m) => (m.files['jet.glb'] = '{"asset": {"version": "2.0"}, "extras": [1,,2]}')],
  ['E201', 'version 1', (m) => (m.json.asset.version = '1.0')],
  ['E202', 'a mesh that is not there', (m) => (m.json.nodes[1].mesh = 7)],
  ['E202', 'a material that is not there', (m) => (m.primitive.material = 1)],
  ['E202', 'a list that is none', (m) => (m.json.materials = [3])],
  ['E202', 'a cycle of nodes', (m) => (m.json.nodes[1].children = [0])],
  ['E202', 'an accessor longer than its view', (m) => m.json.accessors[1].count++],
  ['E202', 'too few normals', (m) => m.json.accessors[1].count--],
  ['E202', 'part of a triangle', (m) => m.json.accessors[2].count--],
  ['E202', 'no bounds', (m) => delete m.json.accessors[0].min],
  ['E202', 'an index past the vertices', (m) => m.reshape((shape) => (shape.triangles[3][0] = 22))],
  ['E202', 'time that runs back', (m) => m.clip('a', [REST, UP], { times: [1, 0] })],
  ['E202', 'an unknown interpolation', (m) => m.clip('a', [REST, UP], { interpolation: 'SMOOTH' })],
  ['E203', 'a NaN position', (m) => m.reshape((shape) => (shape.positions[2][1] = NaN))],
  ['E203', 'an infinite key', (m) => m.clip('a', [REST, [0, Infinity, 0]])],
  ['E204', 'faces against their normals', (m) => m.reshape(turnFaces)],
  ['E204', 'faces and normals turned inwards', (m) => m.reshape(flip)],
  ['E205', 'a missing image', (m) => m.texture({ uri: 'skin.png' })],
  ['E205', 'text for an image', (m) => m.texture({ uri: 'skin.png' }, 'version 1')],
  ['E206', 'weights that sum to 0.8', (m) => m.skin(undefined, [0.8, 0, 0, 0])],
  ['E206', 'a negative weight', (m) => m.skin(undefined, [1.5, -0.5, 0, 0])],
  ['E206', 'a joint past the skin', (m) => m.skin([1, 0, 0, 0])],
  ['E206', 'no weights', (m) => m.skin(undefined, null)],
  ['E207', 'a LOD as large as itself', (m) => m.sibling('_lod0', 20)],
  ['E207', 'a LOD larger than the one before', (m) => [m.sibling('.lod1', 5), m.sibling('.lod2', 6)]],
  ['W201', 'a hole', (m) => m.reshape((shape) => shape.triangles.pop())],
  ['W202', 'a collapsed triangle', (m) => m.reshape((shape) => shape.triangles.push([0, 1, 1]))],
  ['W203', 'a tenth of its faces turned', (m) => m.reshape((shape) => turnFaces(shape, 4))],
  ['W203', 'a double-sided sky', (m) => [m.reshape(flip), (m.json.materials[0].doubleSided = true)]],
  ['W205', 'a texture but no UVs', (m) => [m.texture({ uri: 'a.png' }, PNG), delete m.primitive.attributes.TEXCOORD_0]],
  ['W206', 'Draco', (m) => (m.json.extensionsRequired = ['KHR_draco_mesh_compression'])],
  ['E202 E204 E205', 'three faults', (m) => [m.reshape(flip), m.texture({ uri: 'a.png' }), (m.json.nodes[1].mesh = 7)]],
];

const withoutMeshes = (m) => [delete m.json.meshes, m.json.nodes.forEach((node) => delete node.mesh)];
const AIRCRAFT = [
  ['', 'nothing wrong', () => {}],
  ['', 'a built texture', (m) => [m.texture({ uri: 'a.ktx2' }, KTX2), (m.json.extensionsUsed = ['KHR_texture_basisu'])]],
  ['', 'a marker and a twin for roots', (m) => [m.root({ name: 'pylon' }), m.root({ name: 'pylon_b', mesh: 0 })]],
  ['', 'a LOD rooted at its own name', (m) => (m.sibling('_lod0', 10).json.nodes = [{ name: 'jet_lod0', mesh: 0 }])],
  ['', 'a signed clip of two keys', (m) => m.clip('rudder', [DOWN, UP])],
  ['', 'a signed clip of uneven keys', (m) => m.clip('aileron', [DOWN, DOWN, DOWN, REST, UP], { times: [0, 1, 2, 4, 8] })],
  ['', 'a negated quaternion', (m) => m.clip('gear', [[0, 0, 0, -1], [1, 0, 0, 0]], { path: 'rotation' })],
  ['', 'a spline', (m) => m.clip('bay', [UP, REST, UP, UP, UP, UP], { interpolation: 'CUBICSPLINE', times: [0, 1] })],
  ['', 'compression over deployment', (m) => [m.clip('gear', [REST, UP]), m.clip('gear_compress_left', [REST, UP])]],
  ['', 'variant tags', (m) => m.child({ name: 'seat', extras: { fl_variant: ['a', 'b'] } })],
  ['', 'glass', (m) => Object.assign(m.json.materials[0], { doubleSided: true, alphaMode: 'BLEND' })],
  ['', 'any names in a shadow', (m) => (m.json.nodes[0].name = 'Hull.001'), 'jet_shadow.glb'],
  ['', 'an anchor in a cockpit', (m) => m.root({ name: 'camera_anchor' }), 'jet_cockpit.glb'],
  ['', 'no twin in a damaged file', (m) => (m.json.nodes[1].name = 'fin'), 'jet_dmg.glb'],
  ['E210', 'no mesh', withoutMeshes],
  ...['Fin', 'left-fin', 'fin 2', 'fin.001', ''].map((name) => ['E211', `a node '${name}'`, (m) => m.child({ name })]),
  ['E211', 'a bad name in a LOD', (m) => m.sibling('_lod1', 4).child({ name: 'Fin' })],
  ['E212', 'another id', () => {}, 'hawk.glb'],
  ['E212', 'a second root', (m) => [m.root({ name: 'fin', mesh: 0 }), m.child({ name: 'fin_b' })]],
  ['E213', 'a twin without a base', (m) => m.child({ name: 'fin_b', mesh: 0 })],
  ['E214', 'a material in capitals', (m) => (m.json.materials[0].name = 'Skin')],
  ['E215', 'no metallic-roughness', (m) => delete m.json.materials[0].pbrMetallicRoughness],
  ['E216', 'an image in a view', (m) => m.texture({ bufferView: m.view(PNG) })],
  ['E216', 'an image in a URI', (m) => m.texture({ uri: `data:image/png;base64,${PNG.toString('base64')}` })],
  ['E217', 'a PNG', (m) => m.texture({ uri: 'a.png' }, PNG)],
  ['E218', 'an unknown extension', (m) => (m.json.extensionsUsed = ['ACME_smoke'])],
  ['E219', 'a skin', (m) => m.skin()],
  ['E220', 'animated weights', (m) => m.clip('gear', [0, 1], { path: 'weights' })],
  ['E221', 'two channels on a node', (m) => [m.clip('gear', [REST, UP]), m.clip('wheel_spin', [REST, UP])]],
  ['E222', 'gear that rests down', (m) => m.clip('gear', [UP, REST])],
  ['E222', 'a rudder that rests at its start', (m) => m.clip('rudder', [REST, UP])],
  ['E222', 'a turn at neutral', (m) => m.clip('hook', [[0.01, 0, 0, 1], [1, 0, 0, 0]], { path: 'rotation' })],
  ['E223', 'two clips for a channel', (m) => [m.clip('gear', [REST, UP]), m.clip('gear', [REST, UP])]],
  ['E224', 'no anchor in a cockpit', () => {}, 'jet_cockpit.glb'],
  ['E225', 'a number for a tag', (m) => m.child({ name: 'seat', extras: { fl_variant: 2 } })],
  ['W204', 'an unbuilt texture', (m) => m.texture({ uri: '../../textures/a.ktx2' })],
  ['W210', 'a part without a twin', (m) => m.child({ name: 'fin', mesh: 0 })],
  ['W211', 'a known extension', (m) => (m.json.extensionsUsed = ['KHR_materials_unlit'])],
  ['W212', '51 MB', (m) => m.view(Buffer.alloc(51 << 20))],
  ['W213', 'a clip that is no channel', (m) => m.clip('gear_retract', [UP, REST])],
  ['W214', 'an animated twin', (m) => m.clip('gear', [REST, UP], { node: 1 })],
  ['W215', 'double-sided paint', (m) => (m.json.materials[0].doubleSided = true)],
  ['W216', 'a heavy LOD', (m) => m.sibling('_lod2', 10)],
  ['W217', 'a LOD with its own material', (m) => (m.sibling('_lod0', 10).json.materials[0].name = 'far')],
  ['W218', 'an empty cockpit', (m) => [withoutMeshes(m), m.root({ name: 'camera_anchor' })], 'jet_cockpit.glb'],
];

function run(folder, ...words) {
  const { status, stdout } = tryKiln(folder, ...words, '--json');
  const result = JSON.parse(stdout);
  return { status, ...result, codes: result.findings.map((finding) => finding.rule).join(' ') };
}

for (const [profile, cases] of Object.entries({ general: GENERAL, aircraft: AIRCRAFT })) {
  for (const [codes, title, change, name = 'jet.glb'] of cases) {
    test(`${profile}: a file with ${title} gets ${codes || 'no finding'}`, () => {
      const [folder, model] = [newFolder('validate_rule'), new MadeGltf('jet')];
      change(model);
      model.write(folder, name);
      const result = run(folder, 'validate', '--profile', profile, name);
      assert.equal(result.codes, codes, JSON.stringify(result.findings));
      assert.equal(result.status, codes.includes('E') ? 1 : 0);
      for (const finding of result.findings) assert.match(finding.message, /.; ./, 'it has a fix');
    });
  }
}

test('every rule has a case', () => {
  const tested = [...GENERAL, ...AIRCRAFT].map(([codes]) => codes).concat('E230', 'E231');
  const rules = readFileSync(join(SOURCE, 'src/base/rules.def'), 'utf8').match(/\b[EW]2\d\d\b/g);
  assert.deepEqual(rules.filter((rule) => !tested.includes(rule)), []);
});

test('a .gltf needs its .bin', () => {
  const [folder, model] = [newFolder('validate_text'), new MadeGltf('jet')];
  const buffers = [{ uri: 'jet.bin', byteLength: model.binary.length }];
  writeFileSync(join(folder, 'jet.gltf'), JSON.stringify({ ...model.json, buffers }));
  assert.equal(run(folder, 'validate', 'jet.gltf').codes, 'E202');
  writeFileSync(join(folder, 'jet.bin'), model.binary);
  assert.equal(run(folder, 'validate', 'jet.gltf').codes, '');
});

test('any value anywhere in the JSON gives findings, never a crash', () => {
  const [folder, model] = [newFolder('validate_values'), new MadeGltf('jet')];
  model.skin();
  model.texture({ bufferView: model.view(KTX2) });
  model.clip('rudder', [DOWN, UP]);
  const names = [];
  const spoil = (parent) => {
    for (const [key, value] of Object.entries(parent)) {
      for (const other of [undefined, null, -1, 1, 3, 1e30, 'x', [], {}]) {
        parent[key] = other;
        names.push(`${names.length}.glb`);
        model.write(folder, names.at(-1));
      }
      parent[key] = value;
      if (value && typeof value === 'object') spoil(value);
    }
  };
  spoil(model.json);
  const result = run(folder, 'validate', '--profile', 'aircraft', ...names);
  assert.deepEqual([result.status, result.files.length], [1, names.length]);
  rmSync(folder, { recursive: true });
});

test("validate-mesh has the original's lines and exit statuses", () => {
  const [folder, model] = [newFolder('validate_mesh'), new MadeGltf('jet')];
  const outcome = (...words) => {
    const { status, stdout, stderr } = tryKiln(folder, 'validate-mesh', ...words);
    return [status, stdout, stderr.replace(/: .*/g, '')];
  };
  model.write(folder);
  assert.deepEqual(outcome('jet.glb'), [0, '', '']);
  model.clip('wave', [REST, UP]);
  model.write(folder);
  assert.deepEqual(outcome('./jet.glb'), [0, '', 'WARN  ./jet.glb\n']);
  model.child({ name: 'Fin\nERROR' });
  model.sibling('_lod0', 9).child({ name: 'Fin' });
  model.write(folder);
  assert.deepEqual(outcome('jet.glb', 'jet_lod0.glb'), [1, '', 'WARN  jet.glb\nERROR jet.glb\nERROR jet_lod0.glb\n']);
  assert.deepEqual(outcome('absent.glb'), [1, '', 'ERROR absent.glb\n']);
  assert.deepEqual([[], ['--strict', 'jet.glb'], ['-v'], ['-h']].map((words) => outcome(...words)[0]), [2, 2, 0, 0]);
});

test('validate-entity matches mesh_variant with the tags of the mesh', () => {
  const [pack, model] = [newFolder('validate_entity'), new MadeGltf('jet')];
  model.child({ name: 'two', extras: { fl_variant: ['two_seat', 'trainer'] } });
  model.child({ name: 'one', extras: { fl_variant: 'single' } });
  model.write(pack, 'aircraft/jet/jet.glb');
  assert.equal(run(pack, 'validate-entity', '--pack', '.').codes, 'E000');
  mkdirSync(join(pack, 'entities'));
  for (const [mesh, variant, codes, says] of [
    ['jet/jet', 'trainer', ''],
    ['Jet/JET', 'single', ''],
    ['jet/jet', '', ''],
    ['jet/jet', 'Trainer', 'E230', /'Trainer'.*'jet\/jet'.*single, trainer, two_seat$/],
    ['jet', 'single', 'E231', /did you mean 'jet\/jet'/],
    ['aircraft/jet/jet', 'single', 'E231', /did you mean 'jet\/jet'/],
    ['', 'single', 'E231', /has no mesh/],
    ['"', 'single', 'E001', /./],
  ]) {
    writeFileSync(join(pack, 'entities/jet.toml'), `[entity]\nmesh = "${mesh}"\nmesh_variant = "${variant}"\n`);
    const result = run(pack, 'validate-entity', '--pack', '.');
    assert.deepEqual([result.codes, result.status], [codes, codes ? 1 : 0]);
    if (says) assert.match(result.findings[0].message, says);
  }
});

const filesBelow = (folder, ending) => readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(ending));

const CORPUS = join(SOURCE, '../shared/corpus/aircraft');
test('real aircraft pass the profile', { skip: !existsSync(CORPUS) && `there is no ${CORPUS}` }, () => {
  const result = run(CORPUS, 'validate', '--profile', 'aircraft', ...filesBelow(CORPUS, '.glb'));
  assert.deepEqual([result.errors, result.files.length], [0, 30]);
});

test('everything that the examples build is valid', () => {
  const folder = newFolder('validate_examples');
  cpSync(join(SOURCE, 'examples'), folder, { recursive: true });
  for (const settings of filesBelow(folder, 'kiln.toml')) kiln(join(folder, dirname(settings)), 'build');
  const { files, findings } = run(folder, 'validate', ...filesBelow(folder, '.glb'));
  assert.ok(files.length > 10);
  assert.deepEqual(findings.filter((finding) => finding.severity === 'error'), []);
  rmSync(folder, { recursive: true });
});
