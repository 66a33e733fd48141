// What the Node tests share: throwaway projects, and the real program.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
export const KILN = process.env.KILN_PROGRAM ?? join(SOURCE, 'build/kiln');
const SCRATCH = process.env.KILN_SCRATCH ?? join(SOURCE, 'build/tests/scratch');

export function kiln(folder, ...words) {
  return execFileSync(KILN, words, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 26 });
}

// The same for runs that may fail: gives { status, stdout, stderr }.
export function tryKiln(folder, ...words) {
  return spawnSync(KILN, words, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 26 });
}

export function newFolder(name) {
  const folder = join(SCRATCH, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function newProject(name) {
  const folder = newFolder(name);
  kiln(folder, 'init');
  return folder;
}
