// The texels of a texture that ktx-parse has read, by a block decoder that shares nothing with Kiln.
import assert from 'node:assert/strict';
import * as ktx from 'ktx-parse';
import { ZSTDDecoder } from 'three/examples/jsm/libs/zstddec.module.js';

const zstd = new ZSTDDecoder();
await zstd.init();

export const range = (count) => [...Array(count).keys()];
const mix = (a, b, t) => a + (b - a) * t;

function colorAt(block, place) {
  const [first, second] = [block.readUInt16LE(0), block.readUInt16LE(2)];
  const [a, b] = [first, second].map((end) => [(end >> 11) / 31, ((end >> 5) & 63) / 63, (end & 31) / 31]);
  const t = (first > second ? [0, 1, 1 / 3, 2 / 3] : [0, 1, 1 / 2, NaN])[(block.readUInt32LE(4) >>> (2 * place)) & 3];
  return a.map((value, c) => 255 * mix(value, b[c], t));
}

function valueAt(block, place) {
  const index = Math.floor(block.readUIntLE(2, 6) / 8 ** place) % 8;
  if (index < 2) return block[index];
  if (block[0] <= block[1] && index > 5) return index === 6 ? 0 : 255;
  return mix(block[0], block[1], (index - 1) / (block[0] > block[1] ? 7 : 5));
}

const BLOCKS = {
  [ktx.KHR_DF_MODEL_RGBSDA]: { side: 1, bytes: 4, texel: (block) => [...block.subarray(0, 4)] },
  128: { side: 4, bytes: 8, texel: (block, place) => colorAt(block, place) },
  130: { side: 4, bytes: 16, texel: (block, place) => [...colorAt(block.subarray(8), place), valueAt(block, place)] },
  132: { side: 4, bytes: 16, texel: (block, place) => [valueAt(block, place), valueAt(block.subarray(8), place)] },
};

export function decode(texture, level = 0, layer = 0) {
  const [descriptor] = texture.dataFormatDescriptor;
  const { side, bytes, texel } = BLOCKS[descriptor.colorModel];
  assert.deepEqual([descriptor.texelBlockDimension[0] + 1, descriptor.bytesPlane[0]], [side, bytes]);
  const { levelData, uncompressedByteLength } = texture.levels[level];
  const data = Buffer.from(texture.supercompressionScheme ? zstd.decode(levelData, uncompressedByteLength) : levelData);
  const [width, height] = [texture.pixelWidth, texture.pixelHeight].map((size) => Math.max(size >> level, 1));
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  assert.equal(data.length, columns * rows * bytes * Math.max(texture.layerCount, 1));
  const blockAt = (x, y) => data.subarray(((layer * rows + Math.floor(y / side)) * columns + Math.floor(x / side)) * bytes);
  return range(height).flatMap((y) => range(width).map((x) => texel(blockAt(x, y), (y % side) * side + (x % side))));
}
