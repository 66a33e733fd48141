// Starts `kiln serve`, and opens it in headless Chromium. For the viewer's test and its benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import puppeteer from 'puppeteer-core';
import { KILN } from './support.mjs';

export async function startViewer(project) {
  const server = spawn(KILN, ['serve', '--port', '0'], { cwd: project, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [greeting] = await once(server.stdout, 'data');
  return { url: String(greeting).match(/http:\S+/)[0], stop: () => server.kill() };
}

export async function openBrowser() {
  const browser = await puppeteer.launch({
    executablePath: process.env.KILN_CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])], // Chromium has no sandbox for root
    defaultViewport: { width: 1280, height: 800 },
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(15000);
  await page.evaluateOnNewDocument(() => {
    window.drawn = [];
    document.addEventListener('frame', ({ detail }) => window.drawn.push({ ...detail, at: Date.now() }), true);
  });
  return { browser, page };
}

// Does something, and gives the first frame after it that has all the wanted parameters.
export async function frameAfter(page, action, wanted = { isFine: true }) {
  await page.evaluate(() => { window.drawn = []; });
  await action();
  const found = await page.waitForFunction(
    (entries) => window.drawn.find((frame) => entries.every(([key, value]) => frame[key] === value)),
    { polling: 25 },
    Object.entries(wanted),
  );
  return found.jsonValue();
}
