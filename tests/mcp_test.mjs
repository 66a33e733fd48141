// `kiln mcp`, driven by the official SDK in both eras of the protocol, and by raw lines.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { KILN, kiln, newFolder, newProject } from './node/support.mjs';

const BALL = 'parts:\n  - sphere: { at: [0, 0.3, 0], radius: 0.3 }\n    color: red\n';

const TOOLS = {
  status: [], config_show: [], style_list: [], gallery: [], pack_list: [], read_docs: [],
  docs: ['topics', 'search'],
  write_doc: ['doc', 'text'],
  log_feedback: ['note'],
  config_set: ['key', 'value'],
  style_show: ['name'],
  style_write: ['name', 'text'],
  style_bump: ['note'],
  scaffold: ['name', 'template', 'model_class', 'description'],
  read_model: ['name'],
  write_model: ['name', 'text', 'preview'],
  lint: ['models'],
  lineup: ['models'],
  preview: ['model', 'which', 'part', 'animation', 'variant', 'reference', 'ref_height', 'at'],
  build: ['verify_godot', 'models'],
  mark: ['models', 'approved', 'current'],
  import_model: ['file', 'licence', 'name', 'author', 'url', 'height', 'model_class'],
  pack_search: ['terms', 'pack', 'limit', 'lineup'],
  pack_import: ['pack', 'model', 'name', 'height', 'model_class'],
};

async function connect(context, project, mode = 'legacy') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport({ command: KILN, args: ['mcp', '--project', project] }));
  context.after(() => client.close());
  const call = async (name, args = {}) => {
    const { content: [first, ...images], isError } = await client.callTool({ name, arguments: args });
    const result = JSON.parse(first.text);
    assert.equal(isError, !result.ok);
    return { ...result, images };
  };
  return { client, call };
}

for (const mode of ['legacy', { pin: '2026-07-28' }]) {
  const era = mode.pin ?? mode;

  test(`${era}: writes a model, mends a finding, sees it and builds`, async (context) => {
    const project = newProject(`mcp_${era}`);
    const { call } = await connect(context, project, mode);
    const broken = await call('write_model', { name: 'ball', text: BALL.replace('radius', 'raduis') });
    assert.deepEqual([broken.ok, broken.findings[0].rule, broken.findings[0].line, broken.images], [false, 'E002', 2, []]);

    const [, meant] = broken.findings[0].message.match(/did you mean '(\w+)'/);
    const { text } = await call('read_model', { name: 'ball' });
    const mended = await call('write_model', { name: 'ball', text: text.replace('raduis', meant) });
    assert.deepEqual([mended.lint.errors, mended.preview.ok, mended.images.length], [0, true, 1]);
    const png = Buffer.from(mended.images[0].data, 'base64');
    assert.deepEqual([mended.images[0].mimeType, png.toString('latin1', 1, 4), png.readUInt32BE(16)], ['image/png', 'PNG', 1568]);

    assert.deepEqual((await call('build')).models, ['ball']);
    assert.equal(readFileSync(join(project, 'build/models/ball.glb')).toString('latin1', 0, 4), 'glTF');
  });

  test(`${era}: lists tools, resources and prompts`, async (context) => {
    const project = newProject(`mcp_lists_${era}`);
    const { client } = await connect(context, project, mode);
    assert.equal(client.getServerVersion().name, 'kiln');
    const { resources } = await client.listResources();
    assert.deepEqual(resources.slice(0, 2).map(({ uri }) => uri), ['kiln://workflow', 'kiln://reference']);
    for (const { uri } of resources) assert.match((await client.readResource({ uri })).contents[0].text, /^# /);
    assert.equal((await client.readResource({ uri: 'kiln://docs/notation' })).contents[0].text, kiln(project, 'docs', 'notation'));
    assert.equal((await client.listResourceTemplates()).resourceTemplates[0].uriTemplate, 'kiln://docs/{topic}');
    await assert.rejects(client.readResource({ uri: 'kiln://docs/nothing' }));

    const { prompts } = await client.listPrompts();
    assert.deepEqual(prompts.map(({ name }) => name), ['make_model', 'change_the_look', 'review_model']);
    for (const { name, arguments: [argument] } of prompts) {
      const { messages } = await client.getPrompt({ name, arguments: { [argument.name]: 'a teapot' } });
      assert.match(messages[0].content.text, /a teapot/);
    }

    const { tools } = await client.listTools();
    const missing = Object.entries(TOOLS).flatMap(([name, wanted]) => {
      const offered = tools.find((tool) => tool.name === name)?.inputSchema.properties;
      return offered ? wanted.filter((argument) => !offered[argument]).map((argument) => `${name}.${argument}`) : [name];
    });
    assert.deepEqual(missing, []);
  });
}

test('keeps the brief, styles and settings', async (context) => {
  const project = newProject('mcp_project');
  const { call } = await connect(context, project);
  await call('write_doc', { doc: 'BRIEF.md', text: '# Frogs' });
  await call('log_feedback', { note: 'bigger\neyes' });
  assert.match((await call('read_docs'))['BRIEF.md'], /^# Frogs\n- \d{4}-\d\d-\d\d: bigger eyes\n$/);

  const style = 'extends = "toon"\n';
  assert.equal((await call('style_write', { name: 'ink', text: style })).written, 'styles/ink.style.toml');
  assert.equal((await call('style_write', { name: 'ink', text: 'extends = "nothing"' })).ok, false);
  assert.equal((await call('config_set', { key: 'default_style', value: 'ink' })).old, 'soft_toy');
  assert.equal((await call('style_show')).text, style);

  await call('scaffold', { name: 'hero', template: 'bean', model_class: 'hero' });
  assert.equal((await call('style_bump', { note: 'inked' })).style_version, 2);
  const standing = async () => (await call('status')).models.map((model) => [model.class, model.status, model.needs_review]);
  await call('mark', { models: ['hero'], approved: true });
  assert.deepEqual(await standing(), [['hero', 'approved', true]]);
  await call('mark', { models: ['hero'], approved: false, current: true });
  assert.deepEqual(await standing(), [['hero', 'draft', false]]);
});

test('draws each kind of sheet', async (context) => {
  const project = newProject('mcp_sheets');
  const { call } = await connect(context, project);
  await call('scaffold', { name: 'hero', template: 'bean' });
  for (const [sheet, args] of Object.entries({ turntable: {}, closeup: { which: 'closeup', part: 'arm_l' }, pose: { animation: 'walk' } })) {
    const result = await call('preview', { model: 'hero', ...args });
    assert.deepEqual([Object.keys(result.outputs), result.images.length], [[sheet], 1]);
  }
  for (const tool of ['lineup', 'gallery']) assert.equal((await call(tool)).images.length, 1);
});

test('refuses bad arguments, Godot, and files outside the project', async (context) => {
  const project = newProject('mcp_guard');
  const outside = newFolder('mcp_outside');
  const secret = join(outside, 'secret.kiln.yaml');
  writeFileSync(secret, BALL);
  writeFileSync(join(project, 'models/ball.kiln.yaml'), BALL);
  symlinkSync(secret, join(project, 'models/linked.kiln.yaml'));
  symlinkSync(join(outside, 'new.toml'), join(project, 'styles/dangling.style.toml'));
  symlinkSync(outside, join(project, 'door'));
  const { call } = await connect(context, project);
  for (const [tool, args, cause] of [
    ['lint', { models: [secret] }, /outside/],
    ['lint', { models: ['../mcp_outside/secret.kiln.yaml'] }, /outside/],
    ['lint', { models: ['../../mcp_outside/secret'] }, /outside/],
    ['lint', { models: ['door/secret.kiln.yaml'] }, /outside/],
    ['read_model', { name: 'linked' }, /outside/],
    ['write_model', { name: 'linked', text: '' }, /outside/],
    ['mark', { models: ['linked'], approved: true }, /outside/],
    ['style_write', { name: 'dangling', text: '' }, /outside/],
    ['preview', { model: 'ball', reference: 'door/a.glb' }, /outside/],
    ['config_set', { key: 'output_dir', value: `'${outside}'` }, /outside/],
    ['config_set', { key: 'preview_dir', value: 'door' }, /outside/],
    ['write_doc', { doc: 'kiln.toml', text: '' }, /cannot be/],
    ['write_model', { name: 'big', text: 'x'.repeat(2 ** 21 + 1) }, /too long/],
    ['write_model', { name: 'ball', text: 'a\0b' }, /NUL/],
    ['write_model', { name: 'ball' }, /needs `text`/],
    ['lint', { models: 'ball' }, /wrong type/],
    ['lint', { model: ['ball'] }, /did you mean 'models'/],
    ['preview', { model: 'ball', which: 'engine' }, /--allow-godot/],
    ['build', { verify_godot: true }, /--allow-godot/],
  ]) assert.match((await call(tool, args)).findings?.[0]?.message ?? 'allowed', cause, `${tool} ${Object.values(args)[0]}`);
  assert.deepEqual([readdirSync(outside), readFileSync(secret, 'utf8')], [['secret.kiln.yaml'], BALL]);
  assert.ok(!existsSync(join(project, 'models/big.kiln.yaml')));
});

test('text from an agent reaches no file outside the project that the user has not named', async (context) => {
  const project = newProject('mcp_text');
  const outside = newFolder('mcp_text_outside');
  const picture = join(outside, 'private.png');
  copyFileSync(new URL('../docs/images/toadstool.png', import.meta.url), picture);
  symlinkSync(outside, join(project, 'door'));
  const decal = (image) => `${BALL}    decal: { image: ${image}, at: [0, 0.3, 0.3], size: [0.3, 0.3] }\n`;
  const { call } = await connect(context, project);
  for (const text of [
    decal(picture), decal('../mcp_text_outside/private.png'), decal('door/private.png'),
    `description: &picture ${picture}\n${decal('*picture')}`,
    `${BALL}    texture: { motif: { images: [${picture}] }, texel: 0.01 }`,
    `parts: [{ extrude: { text: a, font: ${outside}/a.ttf, height: 1 }, color: red }]`,
    `source: { file: ${outside}/a.glb, licence: x }`,
    `${BALL}animations: { walk: { import: ${outside}/a.glb } }`,
  ]) assert.match((await call('write_model', { name: 'spy', text })).findings?.[0]?.message ?? 'allowed', /outside the project/, text);
  assert.ok(!existsSync(join(project, 'models/spy.kiln.yaml')));

  writeFileSync(join(project, 'models/own.kiln.yaml'), decal(picture));
  assert.ok((await call('write_model', { name: 'own', text: decal(picture).replace('red', 'blue'), preview: false })).ok);
});

test('answers a bad message with an error, and goes on', () => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const future = { 'io.modelcontextprotocol/protocolVersion': '2999-01-01', 'io.modelcontextprotocol/clientCapabilities': {} };
  const input = [
    '{"jsonrpc": ', '', '['.repeat(100000), 'x'.repeat(17 << 20), '7', '[]', '{"id": 1, "method": "ping"}',
    request(undefined, 'notifications/unknown'), request(2, 'nothing'), request(3, 'tools/call', { name: 'nothing' }),
    request(4, 'tools/call', []), request(5, 'tools/list', { _meta: future }), request(6, 'server/discover'),
    `[${request(7, 'ping')}]\r`, request('last', 'ping'),
  ].join('\n');
  const replies = execFileSync(KILN, ['mcp'], { cwd: newProject('mcp_raw'), input, encoding: 'utf8' }).trim().split('\n');
  assert.deepEqual(replies.flatMap((line) => JSON.parse(line)).map(({ id, error }) => `${id ?? '-'} ${error?.code ?? 'ok'}`), [
    '- -32700', '- -32700', '- -32700', '- -32600', '- -32600', '1 -32600', '2 -32601', '3 -32602', '4 -32602', '5 -32022',
    '6 -32602', '7 ok', 'last ok',
  ]);
});
