// The page around the picture. Users' text goes in through textContent only, so that it stays text.
import { Orbit } from './orbit.js';
import { Screen } from './screen.js';

const RETRY_MILLISECONDS = 1000;

const byId = (id) => document.getElementById(id);
const form = byId('controls');
const controls = form.elements;

let models = [];
let shown = { name: '', version: 0, asset: null };
let version = 0;
let pickedPart = 0;
let framedBox = null;
let playedAt = null; // when the clip last moved on; null while it is paused

const screen = new Screen(byId('picture'), frameParameters);
const orbit = new Orbit(byId('picture'), { onMove: () => screen.update(), onClick: pick });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function ask(path, parameters) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`);
  return response.ok ? response.json() : null;
}

const chosenName = () => new URLSearchParams(location.hash.slice(1)).get('model') ?? '';
const linkTo = (model) => `#${new URLSearchParams({ model })}`;
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
const place = ({ path, line }) => [path, line].filter(Boolean).join(':');
const chosenClip = () => shown.asset?.clips.find(({ name }) => name === controls.clip.value);
const clipSeconds = () => chosenClip()?.seconds ?? 0;
const boxToFrame = () => chosenClip()?.box ?? shown.asset.box; // an effect reaches further than its model

function frameParameters() {
  if (!shown.asset) return null;
  const { moment, ...choices } = Object.fromEntries(new FormData(form));
  return { model: shown.name, version: shown.version, ...choices, ...orbit.camera, seconds: moment * clipSeconds(), part: pickedPart };
}

function reframe() {
  framedBox = boxToFrame();
  orbit.frame(framedBox);
}

function showPicked(part) {
  pickedPart = part?.number ?? 0;
  byId('picked').hidden = !pickedPart;
  if (!pickedPart) return;
  byId('picked').firstChild.textContent = part.label;
  byId('picked').lastChild.textContent = place(part);
}

async function pick(column, row) {
  const { clientWidth: width, clientHeight: height } = byId('picture');
  if (shown.asset) showPicked(await ask('pick', { ...frameParameters(), width, height, column, row }));
  screen.update();
}

function standing(model) {
  if (model.errors) return 'broken';
  return model.needs_review ? 'review' : model.status;
}

function showModels() {
  const wanted = byId('filter').value.toLowerCase();
  byId('models').replaceChildren(...models.filter(({ name }) => name.includes(wanted)).map((model) => element(
    'a',
    { href: linkTo(model.name), className: standing(model), title: standing(model), ariaCurrent: model.name === chosenName() },
    element('span', { textContent: model.name }),
    element('small', { textContent: model.class }),
  )));
  byId('description').textContent = models.find(({ name }) => name === chosenName())?.description ?? '';
}

// Keeps the choice if it is still there, and hides a menu that offers none.
function fillMenu(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, textContent]) => element('option', { value, textContent })));
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
  select.closest('.group').hidden = options.length < 2;
}

function showChoices() {
  const { bones = [], variants = [], levels = [], clips = [] } = shown.asset ?? {};
  const asOption = (name) => [name, name];
  form.hidden = !shown.asset;
  fillMenu(controls.bone, controls.view.value === 'weights' ? bones.map(asOption) : []);
  fillMenu(controls.variant, [['', 'base'], ...variants.map(asOption)]);
  fillMenu(controls.level, levels.map(({ number }, index) => [index, number ? `LOD ${number}` : 'full']));
  fillMenu(controls.clip, [['', 'at rest'], ...clips.map(({ name }) => asOption(name))]);
  controls.play.hidden = controls.moment.hidden = !controls.clip.value;
  const triangles = levels[controls.level.value]?.triangles;
  const size = shown.asset?.box.size.map((side) => side.toFixed(2)).join(' × ');
  byId('facts').textContent = [triangles && counted(triangles, 'triangle'), size && `${size} m`].filter(Boolean).join(' · ');
}

function showFindings(report) {
  const findings = report?.findings ?? [];
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const verdict = findings.length ? `${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}` : 'No findings';
  byId('summary').textContent = report ? `${verdict}  ·  compiled in ${Math.ceil(report.seconds * 1000)} ms` : 'No model';
  byId('findings').replaceChildren(...findings.map((finding) => element(
    'li',
    { className: finding.severity },
    element('b', { textContent: finding.rule }),
    element('span', { textContent: finding.message }),
    element('code', { textContent: place(finding) }),
  )));
}

function noticeFor(report) {
  if (!report) return 'Choose a model, or make one with “kiln new model”.';
  if (!report.ok) return report.asset ? 'This is the last version without errors.' : 'Mend the errors below to see it.';
  return report.asset ? '' : 'A template has no picture: choose a model that extends it.';
}

async function loadModel() {
  const [name, askedAt] = [chosenName(), version];
  const report = name ? await ask('model', { model: name }) : null;
  if (name !== chosenName()) return;
  if (name !== shown.name || !shown.asset) framedBox = null;
  shown = { name, version: askedAt, asset: report?.asset };
  document.title = name ? `${name} · Kiln` : 'Kiln';
  byId('name').textContent = name;
  byId('picture').classList.toggle('stale', !report?.ok);
  Object.assign(byId('notice'), { textContent: noticeFor(report), hidden: !noticeFor(report) });
  showPicked(null);
  showChoices();
  showFindings(report);
  if (shown.asset && !framedBox) reframe();
  screen.update();
}

async function loadModels() {
  const status = await ask('models');
  models = status.models ?? models;
  byId('project').textContent = status.project;
  if (!chosenName() && models.length) location.replace(linkTo(models[0].name));
  showModels();
}

function setPlaying(isPlaying) {
  playedAt = isPlaying ? performance.now() : null;
  controls.play.textContent = isPlaying ? 'Pause' : 'Play';
}

function advanceClip() {
  if (playedAt === null || !clipSeconds()) return;
  const now = performance.now();
  controls.moment.value = (controls.moment.valueAsNumber + (now - playedAt) / 1000 / clipSeconds()) % 1;
  playedAt = now;
  requestAnimationFrame(() => screen.update());
}

// A hidden tab lets go, since a browser allows only a few connections to one server.
async function followSaves() {
  for (;;) {
    if (document.hidden) await new Promise((resume) => document.addEventListener('visibilitychange', resume, { once: true }));
    try {
      const known = version;
      ({ version } = await ask('changes', { since: known }));
      if (version === known) continue;
      Object.assign(byId('live'), { textContent: 'live', className: '' });
      await loadModel();
      await loadModels();
    } catch {
      version = 0;
      Object.assign(byId('live'), { textContent: 'offline', className: 'lost' });
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

form.addEventListener('input', ({ target }) => {
  if (target === controls.clip || target === controls.moment) setPlaying(target === controls.clip);
  if (target === controls.clip && boxToFrame() !== framedBox && shown.asset.clips.some(({ box }) => box)) reframe();
  showChoices();
  screen.update();
});
controls.play.addEventListener('click', () => {
  setPlaying(playedAt === null);
  screen.update();
});
controls.frame.addEventListener('click', () => {
  reframe();
  screen.update();
});
byId('picture').addEventListener('frame', advanceClip);
byId('filter').addEventListener('input', showModels);
addEventListener('hashchange', () => {
  showModels();
  loadModel();
});
followSaves();
