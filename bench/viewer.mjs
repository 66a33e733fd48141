// Usage: node viewer.mjs PROJECT. Prints, as JSON, how quickly the viewer follows saves and orbits each model.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { frameAfter, openBrowser, startViewer } from '../tests/node/viewer.mjs';

const SAVES = 7;
const ORBIT_MILLISECONDS = 3000;

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

// Each save adds a bead of a new size, so that the model must be meshed again.
async function timeSaves(page, path) {
  const text = readFileSync(path, 'utf8');
  const [, color] = text.match(/color: (\w+)/);
  const times = [];
  for (let save = 0; save < SAVES; save++) {
    const bead = `parts:\n  - { sphere: { at: [0, 0.1, 0], radius: ${0.05 + save / 1000} }, color: ${color} }\n`;
    let savedAt;
    await frameAfter(page, () => {
      savedAt = Date.now();
      writeFileSync(path, text.replace(/^parts:\n/m, bead));
    });
    times.push(await page.evaluate(() => window.drawn[0].at) - savedAt);
    if (await page.$('#findings .error')) throw new Error(`the edit broke ${path}`);
  }
  return median(times);
}

// Holds an arrow key down faster than any frame, so that the driver's own round trips are not what is timed.
function timeOrbit(page) {
  return page.evaluate(async (milliseconds) => {
    const turn = () => document.getElementById('picture').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
    const timer = setInterval(turn, 8);
    window.drawn = [];
    await new Promise((resume) => setTimeout(resume, milliseconds));
    clearInterval(timer);
    const { width, height } = window.drawn.at(-1);
    return { rate: window.drawn.length * 1000 / milliseconds, width, height };
  }, ORBIT_MILLISECONDS);
}

const project = process.argv[2];
const viewer = await startViewer(project);
const { browser, page } = await openBrowser();
const results = [];
for (const file of readdirSync(join(project, 'models'))) {
  const [model] = file.split('.');
  const path = join(project, 'models', file);
  if (!/^parts:\n {2}- /m.test(readFileSync(path, 'utf8')) || /^template: true/m.test(readFileSync(path, 'utf8'))) continue;
  await frameAfter(page, () => page.goto(`${viewer.url}#model=${model}`), { model, isFine: true });
  results.push({ model, save: await timeSaves(page, path), ...await timeOrbit(page) });
}
await browser.close();
viewer.stop();
console.log(JSON.stringify(results));
