// The code in docs/engines.md, run in three.js and in Blender.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { loadGlb } from './node/load_glb.mjs';
import { SOURCE, kiln, newFolder } from './node/support.mjs';

const page = readFileSync(join(SOURCE, 'docs/engines.md'), 'utf8');
const example = (language) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

// Gives the path of a model's file, built with this setting.
function build(setting, model) {
  const folder = newFolder(`engines_${setting}_${model}`);
  cpSync(join(SOURCE, 'tests/godot/art'), folder, { recursive: true });
  writeFileSync(join(folder, 'kiln.toml'), `default_palette = "main"\n${setting} = true\n`);
  kiln(folder, 'build', model);
  return (name) => join(folder, `build/models/${name}.glb`);
}

function play(gltf) {
  const mixer = new Function('THREE', 'gltf', `${example('js')}\nreturn mixer;`)(THREE, gltf);
  mixer.update(0.25);
}

test('three.js plays a clip on a model with vertex colours', async () => {
  const gltf = await loadGlb(build('vertex_colors', 'walker')('walker'));
  play(gltf);
  assert.ok(gltf.scene.getObjectByName('leg_l').quaternion.angleTo(new THREE.Quaternion()) > 0.2);
  assert.ok(gltf.scene.getObjectByProperty('isSkinnedMesh', true).material.vertexColors);
});

test('three.js plays the clips of a carrier on a model with an atlas', async () => {
  const file = build('atlas', 'guard');
  const gltf = await loadGlb(file('guard'));
  gltf.animations = (await loadGlb(file('moves'))).animations;
  play(gltf);
  assert.ok(gltf.scene.getObjectByName('upperleg_l').quaternion.angleTo(new THREE.Quaternion()) > 0.1);
  assert.equal(gltf.scene.getObjectsByProperty('isSkinnedMesh', true).length, 1);
});

const DESCRIBE_IN_BLENDER = `
mesh = bpy.data.objects["walker_mesh"]
nodes = [node for material in mesh.data.materials for node in material.node_tree.nodes]
print("FOUND", json.dumps({
    "height": round(max(vertex.co.z for vertex in mesh.data.vertices), 1),
    "front": round(min(vertex.co.y for vertex in mesh.data.vertices), 2),
    "bones": sorted(bone.name for bone in mesh.parent.data.bones if bone.name.startswith("leg")),
    "walks": any(action.name.startswith("walk-loop") for action in bpy.data.actions),
    "textures": [[node.interpolation, node.image.size[0]] for node in nodes if node.type == "TEX_IMAGE"],
    "colors": any(node.type == "VERTEX_COLOR" for node in nodes),
}))`;

test('Blender imports both', { skip: spawnSync('blender', ['--version']).error && 'Blender is not installed' }, () => {
  const script = `import bpy, json\n${['atlas', 'vertex_colors'].map((setting) => `
bpy.ops.wm.read_factory_settings(use_empty=True)
path = ${JSON.stringify(build(setting, 'walker')('walker'))}
${example('python')}${DESCRIBE_IN_BLENDER}`).join('\n')}`;
  const output = execFileSync('blender', ['--background', '--factory-startup', '--python-exit-code', '1', '--python-expr', script], {
    encoding: 'utf8',
    timeout: 200_000,
  });
  const common = { height: 1.1, front: -0.25, bones: ['leg_l', 'leg_r'], walks: true };
  assert.deepEqual([...output.matchAll(/^FOUND (.*)$/gm)].map((match) => JSON.parse(match[1])), [
    { ...common, textures: Array(3).fill(['Closest', 12]), colors: false },
    { ...common, textures: [], colors: true },
  ]);
});
