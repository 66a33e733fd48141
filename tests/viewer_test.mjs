// `kiln serve`, in a real browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { newProject } from './node/support.mjs';
import { frameAfter, openBrowser, startViewer } from './node/viewer.mjs';

const MARKUP = '<img src=x onerror="window.wasRun=1">';

// A ball whose front is red and whose back is green.
const BALL = `description: '${MARKUP}'
parts:
  - { sphere: { at: [0, 0.5, 0.05], radius: 0.5 }, color: red, id: front }
  - { sphere: { at: [0, 0.5, -0.05], radius: 0.5 }, color: green, id: back }
skin: rigid
lod: [100]
variants: { cold: { swap: { red: blue } } }
animations: { turn: { cycle: { type: spin } } }
`;

const project = newProject('viewer');
const ballPath = join(project, 'models/ball.kiln.yaml');
writeFileSync(ballPath, BALL);

// The strongest channel in the middle of the picture, and the share of the picture that is not backdrop.
const look = (page) => page.$eval('#picture', (picture) => {
  const context = new OffscreenCanvas(101, 101).getContext('2d');
  context.drawImage(picture, 0, 0, 101, 101);
  const middle = [...context.getImageData(50, 50, 1, 1).data.slice(0, 3)];
  const { data } = context.getImageData(0, 0, 101, 101);
  const covered = data.filter((red, i) => i % 4 === 0 && Math.min(red, data[i + 1], data[i + 2]) < 110).length;
  return { hue: ['red', 'green', 'blue'][middle.indexOf(Math.max(...middle))], covered, whole: picture.toDataURL() };
});

test('the page', async (context) => {
  const viewer = await startViewer(project);
  const { browser, page } = await openBrowser();
  context.after(() => browser.close().finally(viewer.stop));
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (made) => made.url().startsWith(viewer.url) || faults.push(made.url()));
  const text = (selector) => page.$eval(selector, (found) => found.textContent);
  const lookAfter = (action, wanted) => frameAfter(page, action, { isFine: true, ...wanted }).then(() => look(page));
  const choose = (name, value) => lookAfter(() => page.select(`[name=${name}]`, value), { [name]: value });
  const drag = async (right) => {
    await page.mouse.move(760, 400);
    await page.mouse.down();
    await page.mouse.move(760 + right, 400, { steps: 4 });
    await page.mouse.up();
  };

  await context.test('opens on the first model, and keeps its text as text', async () => {
    assert.equal((await lookAfter(() => page.goto(viewer.url))).hue, 'red');
    assert.deepEqual([await text('#name'), await text('#description')], ['ball', MARKUP]);
  });

  await context.test('orbits, zooms, and names the part under a click', async () => {
    const behind = await lookAfter(() => drag(-400), { yaw: 215 });
    assert.equal(behind.hue, 'green');
    assert.ok((await lookAfter(() => page.mouse.wheel({ deltaY: 150 }))).covered < 0.8 * behind.covered);
    await lookAfter(() => page.mouse.click(760, 380), { part: 2 });
    assert.match(await text('#picked'), /back.*models\/ball\.kiln\.yaml:4$/);
    await lookAfter(() => page.mouse.click(300, 380), { part: 0 });
    assert.equal((await lookAfter(() => page.click('[name=frame]'), { yaw: 35 })).hue, 'red');
  });

  await context.test('shows variants, LODs, clips and the debug views', async () => {
    assert.equal((await choose('variant', 'cold')).hue, 'blue');
    const pictures = new Set([(await choose('variant', '')).whole, (await choose('level', '1')).whole]);
    assert.ok(parseInt(await text('#facts')) <= 100);
    for (const view of ['wire', 'parts', 'weights', 'shaded'])
      pictures.add((await lookAfter(() => page.click(`label:has([value=${view}])`), { view })).whole);
    assert.equal(pictures.size, 5);

    await page.select('[name=clip]', 'turn');
    await page.waitForFunction(() => new Set(window.drawn.map(({ seconds }) => seconds)).size > 4);
    await page.click('[name=play]');
    assert.equal((await lookAfter(() => page.click('[name=moment]'))).hue, 'green'); // half a turn
    await choose('clip', '');
  });

  await context.test('follows saves, and lists findings', async () => {
    assert.equal((await lookAfter(() => writeFileSync(ballPath, BALL.replace('color: red', 'color: blue')))).hue, 'blue');
    assert.equal((await lookAfter(() => writeFileSync(ballPath, BALL.replace('color: red', `color: '${MARKUP}'`)))).hue, 'blue');
    assert.match(await text('#findings'), /^E004.*<img src=x.*models\/ball\.kiln\.yaml:3$/);
    writeFileSync(ballPath, BALL);
    writeFileSync(join(project, 'models/second.kiln.yaml'), BALL.replace('color: red', 'color: green'));
    await page.waitForSelector('nav a:nth-child(2)');
    assert.equal((await lookAfter(() => page.evaluate(() => document.querySelector('nav a:nth-child(2)').click()), { model: 'second' })).hue, 'green');
  });

  assert.equal(await page.evaluate(() => window.wasRun), undefined);
  assert.deepEqual(faults, []);
});

test('serves only its page and the models, to its own page', async (context) => {
  const viewer = await startViewer(project);
  context.after(viewer.stop);
  const status = (path, options) => new Promise((resolve, reject) => {
    request(viewer.url, { path, agent: false, ...options }, (response) => resolve(response.resume().statusCode)).on('error', reject).end();
  });
  writeFileSync(join(project, 'loose.kiln.yaml'), readFileSync(ballPath));
  for (const [path, options, expected] of [
    ['/model?model=ball', {}, 200],
    ['/model?model=ball', { headers: { host: 'localhost:8000' } }, 200],
    ['/frame?model=ball&width=-1&height=nan&level=99&span=0&yaw=1e99&clip=none', {}, 200],
    ['/pick?model=ball&width=20&height=20&row=999&column=-5', {}, 200],
    ['/', { headers: { host: 'other.example' } }, 403],
    ['/models', { headers: { host: 'localhost.other.example' } }, 403],
    ['/models', { headers: { 'sec-fetch-site': 'cross-site' } }, 403],
    ['/models', { method: 'PUT' }, 405],
    ['/kiln.toml', {}, 404],
    ['/models/ball.kiln.yaml', {}, 404],
    ['/../init/kiln.toml', {}, 404],
    ['/model?model=../loose', {}, 404],
    ['/frame?model=loose.kiln.yaml', {}, 404],
  ]) assert.equal(await status(path, options), expected, `${path} ${JSON.stringify(options)}`);
});
