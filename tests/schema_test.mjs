// `kiln schema`, judged by ajv.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { KILN, SOURCE, kiln, newProject } from './node/support.mjs';

const schema = JSON.parse(kiln(SOURCE, 'schema'));
const validate = new Ajv({ strictTypes: false, keywords: ['doNotSuggest'] }).compile(schema);
const accepts = (text) => validate(parse(text, { merge: true, maxAliasCount: -1 }));

function checkEveryModelIn(context, folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.kiln.yaml')).map((name) => join(folder, name));
  const refused = paths.filter((path) => !accepts(readFileSync(path, 'utf8')));
  for (const path of refused) {
    accepts(readFileSync(path, 'utf8'));
    assert.equal(spawnSync(KILN, ['lint', '--fast', path]).status, 1, `${path}: ${JSON.stringify(validate.errors)}`);
  }
  assert.ok(paths.length > refused.length);
  context.diagnostic(`${paths.length - refused.length} accepted; ${refused.length} refused, as Kiln refuses them`);
}

test('accepts the examples', (context) => checkEveryModelIn(context, join(SOURCE, 'examples')));
test('accepts the built-in templates', (context) => checkEveryModelIn(context, join(SOURCE, 'data')));

const corpus = join(SOURCE, '../shared/corpus');
test('accepts the corpus', { skip: !existsSync(corpus) && 'there is no ../shared' }, (context) => checkEveryModelIn(context, corpus));

test('accepts the models in the manual', () => {
  const manual = readdirSync(join(SOURCE, 'docs')).filter((name) => name.endsWith('.md')).map((name) => readFileSync(join(SOURCE, 'docs', name)));
  const blocks = [...manual.join().matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text).filter((text) => !/^# (?!models\/)\S+\.yaml$/m.test(text));
  assert.ok(blocks.length > 0);
  for (const text of blocks) assert.ok(accepts(text), `${text}: ${JSON.stringify(validate.errors)}`);
});

test('accepts the short forms', () => {
  for (const text of [
    'lod: 500\ntags: tree\nanimations:\ntemplate: no',
    'parts: { sphere: { radius: 1 }, color: 3, id: 8, shell: 0.1, loose: on, pattern: { type: band, color: red } }',
    'params: { r: 2 }\nparts: [{ repeat: 3, parts: [{ sphere: { at: [i * r, 0, 0], radius: r }, color: red }] }]',
    'animations: { a: { poses: [{}, { arm: { scale: 2 } }] }, b: { cycle: { type: hop, height: 1 } } }',
  ]) assert.ok(accepts(text), `${text}: ${JSON.stringify(validate.errors)}`);
});

test('rejects misspelt fields and bad values at any depth', () => {
  for (const text of [
    'descripton: a ball',
    'parts: [{ sphere: { radius: 1 }, colour: red }]',
    'parts: [{ sphere: { radius: 1, raduis: 1 }, color: red }]',
    'parts: [{ sphere: {}, color: red }]',
    'parts: [{ sphere: { radius: -1 }, color: red }]',
    'parts: [{ box: { size: [1, 1] }, color: red }]',
    'parts: [{ cone: { radius: 1, aim: { from: [0, 0, 0], to: [0, 1, 0], rol: 3 } }, color: red }]',
    'rig: { arm: { pivit: [0, 0, 0] } }',
    'animations: { a: { poses: [{ arm: { rotation: [0, 0, 0] } }] } }',
    'animations: { a: { cycle: { type: hop, hieght: 1 } } }',
    'animations: { a: { cycle: { type: skip } } }',
    'skin: sofft',
    'parts: [{ repeat: 3, parts: [{ sphere: { radius: 1 }, colour: red }] }]',
    'skeleton: { mpa: {} }',
    'terrain: { size: 8, splat: [{ grass: { color: green, colour: green } }] }',
  ]) assert.ok(!accepts(text), text);
});

test('describes its fields', () => {
  assert.match(schema.properties.budget.description, /triangles/);
  assert.match(schema.definitions.part.properties.blend.description, /melts/);
});

test('a new model points its editor at the schema', () => {
  const project = newProject('schema_hint');
  kiln(project, 'new', 'model', 'hero', '--template', 'bean');
  const path = join(project, 'models/hero.kiln.yaml');
  const text = readFileSync(path, 'utf8');
  const [, hinted] = text.match(/^# yaml-language-server: \$schema=(.*)\n/);
  assert.deepEqual(JSON.parse(readFileSync(join(dirname(path), hinted))), schema);
  assert.ok(accepts(text));
});
