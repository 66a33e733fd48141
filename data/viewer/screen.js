// Keeps a canvas showing the server's picture. While things move, frames are quick and shrink as far as smooth motion
// needs; once they rest, one fine frame follows. The canvas gets a `frame` event for each.
const FRAME_MILLISECONDS = 22;
const REST_MILLISECONDS = 120;
const LEAST_SCALE = 0.4;
const MOST_PIXELS = 4e6;

export class Screen {
  #canvas;
  #context;
  #parameters;
  #wanted = null; // 'quick' or 'fine'
  #isBusy = false;
  #scale = 1;
  #restTimer = 0;

  // `parameters` gives the query for the present moment, or null when there is nothing to draw.
  constructor(canvas, parameters) {
    this.#canvas = canvas;
    this.#context = canvas.getContext('bitmaprenderer');
    this.#parameters = parameters;
    new ResizeObserver(() => this.update()).observe(canvas);
  }

  update() {
    clearTimeout(this.#restTimer);
    this.#request('quick');
  }

  async #request(quality) {
    this.#wanted = quality;
    if (this.#isBusy) return;
    this.#isBusy = true;
    let isFine = false;
    while (this.#wanted) {
      isFine = this.#wanted === 'fine';
      this.#wanted = null;
      await this.#draw(isFine).catch(() => {}); // the page tells of a lost server, and updates when it is back
    }
    this.#isBusy = false;
    if (!isFine) this.#restTimer = setTimeout(() => this.#request('fine'), REST_MILLISECONDS);
  }

  async #draw(isFine) {
    const parameters = this.#parameters();
    if (!parameters) return this.#context.transferFromImageBitmap(null);
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min(isFine ? devicePixelRatio : this.#scale, Math.sqrt(MOST_PIXELS / clientWidth / clientHeight));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * scale));
    const started = performance.now();
    const response = await fetch(`frame?${new URLSearchParams({ ...parameters, width, height, fine: isFine ? 1 : '' })}`);
    const bitmap = await createImageBitmap(await response.blob());
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.transferFromImageBitmap(bitmap);
    if (!isFine) this.#adapt(performance.now() - started);
    this.#canvas.dispatchEvent(new CustomEvent('frame', { detail: { ...parameters, width, height, isFine } }));
  }

  #adapt(milliseconds) {
    const step = Math.min(Math.max((FRAME_MILLISECONDS / milliseconds) ** 0.25, 0.85), 1.05);
    this.#scale = Math.min(Math.max(this.#scale * step, LEAST_SCALE), devicePixelRatio);
  }
}
