// Small glTF files, put together without Kiln, for a test to break in one way.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

// Two pyramids base to base: closed, facing outwards, with twice `sides` triangles.
export function spindle(sides) {
  const ring = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  const positions = [...ring.map((angle) => [Math.cos(angle), Math.sin(angle), 0]), [0, 0, 1], [0, 0, -1]];
  const triangles = ring.flatMap((_, i) => [[i, (i + 1) % sides, sides], [(i + 1) % sides, i, sides + 1]]);
  return { positions, normals: structuredClone(positions), triangles };
}

// As it starts, it is an aircraft that breaks no rule: nodes `id` and `id_b`, which share one mesh.
export class MadeGltf {
  constructor(id, shape = spindle(20)) {
    this.id = id;
    this.binary = Buffer.alloc(0);
    this.files = {};
    this.json = {
      asset: { version: '2.0' },
      scene: 0,
      scenes: [{ nodes: [0] }],
      nodes: [{ name: id, mesh: 0, children: [1] }, { name: `${id}_b`, mesh: 0 }],
      materials: [{ name: 'skin', pbrMetallicRoughness: {} }],
      accessors: [],
      bufferViews: [],
    };
    this.setShape(shape);
  }

  get primitive() {
    return this.json.meshes[0].primitives[0];
  }

  view(bytes) {
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length };
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(elements, Kind = Float32Array) {
    const bufferView = this.view(Buffer.from(new Kind(elements.flat()).buffer));
    const type = TYPES[elements[0].length ?? 1];
    const componentType = Kind === Float32Array ? 5126 : 5123;
    return this.json.accessors.push({ bufferView, componentType, type, count: elements.length }) - 1;
  }

  setShape({ positions, normals, triangles }) {
    this.vertices = positions;
    const attributes = { POSITION: this.accessor(positions), NORMAL: this.accessor(normals) };
    Object.assign(this.json.accessors[attributes.POSITION], { min: [-1, -1, -1], max: [1, 1, 1] });
    const indices = this.accessor(triangles.flat(), Uint16Array);
    this.json.meshes = [{ name: 'hull', primitives: [{ attributes, indices, material: 0 }] }];
  }

  reshape(change) {
    const shape = spindle(20);
    change(shape);
    this.setShape(shape);
  }

  everyVertex(attribute, value, Kind) {
    this.primitive.attributes[attribute] = this.accessor(this.vertices.map(() => value), Kind);
  }

  child(node) {
    const index = this.json.nodes.push(node) - 1;
    this.json.nodes[0].children.push(index);
    return index;
  }

  root(node) {
    this.json.scenes[0].nodes.push(this.json.nodes.push(node) - 1);
  }

  texture(image, content) {
    if (content) this.files[decodeURIComponent(image.uri)] = content;
    Object.assign(this.json, { images: [image], textures: [{ source: 0 }] });
    this.json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    this.everyVertex('TEXCOORD_0', [0, 0]);
  }

  skin(joints = [0, 0, 0, 0], weights = [1, 0, 0, 0]) {
    this.json.skins = [{ joints: [this.child({ name: 'bone' })] }];
    this.json.nodes[0].skin = 0;
    this.everyVertex('JOINTS_0', joints, Uint16Array);
    if (weights) this.everyVertex('WEIGHTS_0', weights);
  }

  clip(name, values, { node = 0, path = 'translation', interpolation, times = values.map((_, i) => i) } = {}) {
    const samplers = [{ input: this.accessor(times), output: this.accessor(values), interpolation }];
    (this.json.animations ??= []).push({ name, samplers, channels: [{ sampler: 0, target: { node, path } }] });
  }

  sibling(ending, sides) {
    return (this.files[`${this.id}${ending}.glb`] = new MadeGltf(this.id, spindle(sides)));
  }

  glb() {
    const text = Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.binary.length }] }));
    const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const head = words(0x46546c67, 2, 28 + json.length + this.binary.length, json.length, 0x4e4f534a);
    return Buffer.concat([head, json, words(this.binary.length, 0x004e4942), this.binary]);
  }

  // `files` may replace the model's own.
  write(folder, name = `${this.id}.glb`) {
    for (const [path, content] of Object.entries({ [name]: this, ...this.files })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content instanceof MadeGltf ? content.glb() : content);
    }
  }
}
