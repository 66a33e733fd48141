// `kiln tex-compress`, read back by ktx-parse and a block decoder of the test's own, and by Godot.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import * as ktx from 'ktx-parse';
import { decode, range } from './node/decode_ktx2.mjs';
import { kiln, newFolder, tryKiln } from './node/support.mjs';

const folder = newFolder('ktx2');

function pngChunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]); // gzip ends with the same CRC
}

// Gives the texels, each [r, g, b, a].
function writePng(name, width, height, texel) {
  const rows = range(height).map((y) => range(width).map((x) => texel(x, y)));
  const header = Buffer.from([0, 0, 0, width, 0, 0, 0, height, 8, 6, 0, 0, 0]);
  const data = deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row.flat()])));
  const chunks = [pngChunk('IHDR', header), pngChunk('IDAT', data), pngChunk('IEND', Buffer.alloc(0))];
  writeFileSync(join(folder, name), Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]));
  return rows.flat();
}

function compress(...words) {
  kiln(folder, 'tex-compress', ...words, '-o', 'out.ktx2');
  return ktx.read(readFileSync(join(folder, 'out.ktx2')));
}

function meanError(texels, expected) {
  const squares = texels.flatMap((texel, i) => texel.map((value, c) => (value - expected[i][c]) ** 2));
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}

const SOURCES = {
  'opaque.png': writePng('opaque.png', 64, 64, (x, y) => [4 * x, 4 * y, 255 - 2 * x - y, 255]),
  'clear.png': writePng('clear.png', 64, 64, (x, y) => [4 * x, 4 * y, 90, 255 - 3 * x]),
  'odd.png': writePng('odd.png', 13, 6, (x, y) => [4 * x, 4 * y, 200, 255]),
};

// [arguments, vkFormat, whether sRGB, the largest root mean square error]
for (const [words, vkFormat, isSrgb, limit] of [
  ['opaque.png', ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK, true, 4],
  ['odd.png --type diffuse --zstd', ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK, true, 4],
  ['opaque.png --linear', ktx.VK_FORMAT_BC1_RGB_UNORM_BLOCK, false, 4],
  ['clear.png --type diffuse', ktx.VK_FORMAT_BC3_SRGB_BLOCK, true, 4],
  ['clear.png --type emissive', ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK, true, 4],
  ['clear.png --type orm', ktx.VK_FORMAT_BC1_RGB_UNORM_BLOCK, false, 4],
  ['opaque.png --type orm --format bc3', ktx.VK_FORMAT_BC3_UNORM_BLOCK, false, 4],
  ['opaque.png --type normal', ktx.VK_FORMAT_BC5_UNORM_BLOCK, false, 1],
  ['clear.png --format lossless', ktx.VK_FORMAT_R8G8B8A8_SRGB, true, 0],
  ['odd.png --type orm --format lossless', ktx.VK_FORMAT_R8G8B8A8_UNORM, false, 0],
]) {
  test(`${words} decodes within ${limit}`, () => {
    const texture = compress(...words.split(' '));
    const transfer = isSrgb ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR;
    assert.deepEqual([texture.vkFormat, texture.dataFormatDescriptor[0].transferFunction], [vkFormat, transfer]);
    assert.equal(texture.supercompressionScheme, /zstd|lossless/.test(words) ? ktx.KHR_SUPERCOMPRESSION_ZSTD : 0);
    assert.match(texture.keyValue.KTXwriter, /^kiln /);
    const error = meanError(decode(texture), SOURCES[words.split(' ')[0]]);
    assert.ok(error <= limit, `the error is ${error}`);
    assert.equal(texture.levels.length, 1 + Math.floor(Math.log2(texture.pixelWidth)));
    assert.equal(texture.levels.map((_, level) => decode(texture, level)).at(-1).length, 1);
  });
}

test('mips are averaged as their type needs', () => {
  const smallest = (type, ...texels) => {
    writePng('row.png', texels.length, 1, (x) => texels[x]);
    const texture = compress('row.png', '--type', type, '--format', 'lossless');
    return decode(texture, texture.levels.length - 1)[0];
  };
  const [black, white] = [[0, 0, 0, 255], [255, 255, 255, 255]];
  assert.deepEqual(smallest('diffuse', black, white), [188, 188, 188, 255]);
  assert.deepEqual(smallest('orm', black, black, white), [85, 85, 85, 255]);
  assert.deepEqual(smallest('orm', black, black, black, black, white), [51, 51, 51, 255]);
  assert.deepEqual(smallest('diffuse', [200, 30, 3, 200], [0, 0, 0, 0]), [200, 30, 3, 100]);
  assert.deepEqual(smallest('normal', [255, 128, 128, 255], [128, 128, 255, 255]), [218, 128, 218, 255]);
});

test('layers make an array, and mips can be left out', () => {
  const texture = compress('--layers', 'opaque.png', 'clear.png', '--no-mipmaps');
  assert.deepEqual([texture.layerCount, texture.levels.length], [2, 1]);
  assert.ok(meanError(decode(texture, 0, 0), SOURCES['opaque.png']) < 4);
  assert.ok(meanError(decode(texture, 0, 1), SOURCES['clear.png']) < 4);
});

test("the arguments and exit statuses are the original's", () => {
  for (const [words, status] of [
    ['odd.png', 0],
    ['odd.png named.ktx2', 0],
    ['absent.png', 1],
    ['--layers odd.png clear.png -o uneven.ktx2', 1],
    ['--type shiny odd.png', 2],
    ['--layers opaque.png clear.png', 2],
    ['opaque.png clear.png', 2],
    ['--no-mipmaps', 2],
  ]) {
    assert.equal(tryKiln(folder, 'tex-compress', ...words.split(' ')).status, status, words);
  }
  assert.deepEqual(['odd', 'named', 'uneven'].map((name) => existsSync(join(folder, `${name}.ktx2`))), [true, true, false]);
});

test('Basis formats run toktx, or say that it is missing', () => {
  const basis = (...words) => tryKiln(folder, 'tex-compress', '--toktx', './toktx', ...words, 'odd.png', 'basis.ktx2');
  const install = (script) => writeFileSync(join(folder, 'toktx'), `#!/bin/bash\n${script}\n`, { mode: 0o755 });
  const written = () => readFileSync(join(folder, 'basis.ktx2'), 'utf8');
  assert.match(basis('--format', 'etc1s').stderr, /^ERROR .*needs toktx/);
  install('echo "$@" > "${@: -2:1}"');
  assert.equal(basis('--format', 'uastc', '--type', 'orm').status, 0);
  assert.match(written(), /^--t2 --encode uastc --zcmp 18 --genmipmap --assign_oetf linear \S+ \S+odd.png\n$/);
  install('echo spoilt > "${@: -2:1}"; echo no room; exit 3');
  const failed = basis('--format', 'etc1s');
  assert.deepEqual([failed.status, /no room/.test(failed.stderr), /uastc/.test(written())], [1, true, true]);
});

const GODOT = process.env.GODOT ?? 'godot';
const LOADER = `extends SceneTree
func _init():
	for name in ["bc1", "bc3", "bc5"]:
		var image := Image.new()
		image.load_ktx_from_buffer(FileAccess.get_file_as_bytes("res://%s.ktx2" % name))
		var mips := image.get_mipmap_count()
		image.decompress()
		var texel := image.get_pixel(40, 10)
		print("LOADED ", JSON.stringify([mips, texel.r8, texel.g8, texel.b8, texel.a8]))
	quit()
`;

test('Godot loads the linear block formats', { skip: spawnSync(GODOT, ['--version']).error && 'no Godot' }, () => {
  kiln(folder, 'tex-compress', '--linear', 'opaque.png', 'bc1.ktx2');
  kiln(folder, 'tex-compress', '--linear', '--zstd', 'clear.png', 'bc3.ktx2');
  kiln(folder, 'tex-compress', '--type', 'normal', 'opaque.png', 'bc5.ktx2');
  writeFileSync(join(folder, 'project.godot'), 'config_version=5\n');
  writeFileSync(join(folder, 'load.gd'), LOADER);
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder };
  const log = execFileSync(GODOT, ['--headless', '-s', 'load.gd'], { cwd: folder, env, encoding: 'utf8', timeout: 120000 });
  const loaded = [...log.matchAll(/^LOADED (.*)/gm)].map((match) => JSON.parse(match[1]));
  assert.deepEqual(loaded.map(([mips]) => mips), [6, 6, 6]);
  const expected = [[160, 40, 165, 255], [160, 40, 90, 135], [160, 40, 0, 255]];
  assert.ok(meanError(loaded.map((row) => row.slice(1)), expected) < 5, log);
});
