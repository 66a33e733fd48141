// The workloads of world_times.c on Koota. Usage: node world_peer.mjs WORKLOAD COUNT
import { createChanged, createWorld, getStore, trait, unpackEntity } from 'koota';

const SAMPLES = 5, ENTITIES_PER_SAMPLE = 300000, TREE_SIZE = 20, BRANCHES = 3;
const UNWATCHED = { changeDetection: 'never' }; // its fastest setting
const workload = process.argv[2], count = Number(process.argv[3]);

const Position = trait({ x: 0, y: 0, z: 0 });
const Velocity = trait({ x: 1, y: 2, z: 3 });
const world = createWorld();
const entities = new Array(count).fill(0);
let total = 0;

function isChosen(number, share) {
  number = Math.imul(number ^ number >>> 7, 0x9E3779B1);
  return (Math.imul(number ^ number >>> 15, 0x85EBCA6B) >>> 16) % share === 0;
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1e-6;
}

function measure(round, sum = () => total) {
  const rounds = Math.ceil(ENTITIES_PER_SAMPLE / count);
  let least = Infinity;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const started = cpuSeconds();
    for (let i = 0; i < rounds; i++) round();
    least = Math.min(least, (cpuSeconds() - started) / rounds);
  }
  console.log(least, sum());
}

function populate(share) {
  for (let i = 0; i < count; i++)
    entities[i] = share && isChosen(i, share) ? world.spawn(Position, Velocity) : world.spawn(Position);
}

function iterate(share) {
  populate(share);
  measure(() => world.query(Position, Velocity).updateEach(([position, velocity]) => {
    position.x += velocity.x * 0.5;
    position.y += velocity.y * 0.5;
    position.z += velocity.z * 0.5;
  }, UNWATCHED), () => entities.reduce((sum, entity) => sum + entity.get(Position).z, 0));
}

function spawn() {
  measure(() => {
    populate(1);
    total += entities[count - 1].has(Velocity);
    for (const entity of entities) entity.destroy();
  });
}

function add() {
  populate(0);
  measure(() => {
    for (const entity of entities) entity.add(Velocity);
    total += entities[count - 1].has(Velocity);
    for (const entity of entities) entity.remove(Velocity);
  });
}

function change() {
  populate(0);
  const chosen = entities.filter((_, i) => isChosen(i, 10)), Changed = createChanged();
  world.query(Changed(Position));
  measure(() => {
    chosen.forEach((entity, i) => entity.set(Position, { x: 1, y: 2, z: i % 8 }));
    world.query(Changed(Position)).readEach(([position]) => { total += position.z; });
  });
}

// The parent is a plain field, and its matrix is read from the store: both are faster than Koota's relations.
function hierarchy() {
  const Transform = trait({ x: 1, y: 2, z: 3, qx: 0.5, qy: 0.5, qz: 0.5, qw: 0.5, sx: 2, sy: 1, sz: 1, parent: -1 });
  const Matrix = trait(() => new Array(12).fill(0.5));
  for (let i = 0; i < count; i++) {
    const place = i % TREE_SIZE;
    const parent = place ? unpackEntity(entities[i - place + Math.floor((place - 1) / BRANCHES)]).entityId : -1;
    entities[i] = world.spawn(Transform({ parent }), Matrix);
  }
  const matrices = getStore(world, Matrix);
  measure(() => world.query(Transform, Matrix).updateEach(([{ x, y, z, qx, qy, qz, qw, sx, sy, sz, parent }, m]) => {
    m[0] = (1 - 2 * (qy * qy + qz * qz)) * sx;
    m[1] = 2 * (qx * qy - qw * qz) * sy;
    m[2] = 2 * (qx * qz + qw * qy) * sz;
    m[3] = x;
    m[4] = 2 * (qx * qy + qw * qz) * sx;
    m[5] = (1 - 2 * (qx * qx + qz * qz)) * sy;
    m[6] = 2 * (qy * qz - qw * qx) * sz;
    m[7] = y;
    m[8] = 2 * (qx * qz - qw * qy) * sx;
    m[9] = 2 * (qy * qz + qw * qx) * sy;
    m[10] = (1 - 2 * (qx * qx + qy * qy)) * sz;
    m[11] = z;
    if (parent < 0) return;
    const above = matrices[parent];
    for (let c = 0; c < 4; c++) {
      const a = m[c], b = m[4 + c], d = m[8 + c];
      for (let r = 0; r < 12; r += 4)
        m[r + c] = above[r] * a + above[r + 1] * b + above[r + 2] * d + (c === 3 ? above[r + 3] : 0);
    }
  }, UNWATCHED), () => entities.reduce((sum, entity) => sum + entity.get(Matrix)[3], 0));
}

({ iterate: () => iterate(1), scattered: () => iterate(2), spawn, add, change, hierarchy })[workload]();
