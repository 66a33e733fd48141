// The camera, and the gestures that move it. Its fields are the server's query parameters.
const DEGREES_PER_PIXEL = 0.45;
const CLICK_PIXELS = 4;
const MARGIN = 1.15;
const KEY_TURNS = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] };
const KEY_ZOOMS = { '+': 0.8, '=': 0.8, '-': 1.25 };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Orbit {
  camera = { yaw: 35, pitch: 18, x: 0, y: 0, z: 0, span: 1 };
  #framedSpan = 1;
  #element;

  constructor(element, { onMove, onClick }) {
    this.#element = element;
    let drag = null;
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId);
      drag = { last: event, travelled: 0 };
    });
    element.addEventListener('pointermove', (event) => {
      if (drag?.last.pointerId !== event.pointerId) return;
      const [right, down] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY];
      drag = { last: event, travelled: drag.travelled + Math.hypot(right, down) };
      if (event.shiftKey || event.buttons > 1) this.#pan(right, down);
      else this.#turn(right, down);
      onMove();
    });
    element.addEventListener('pointerup', (event) => {
      if (drag?.travelled < CLICK_PIXELS && event.button === 0) onClick(event.offsetX, event.offsetY);
    });
    element.addEventListener('lostpointercapture', () => { drag = null; });
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(clamp(event.deltaY, -150, 150) / 700));
      onMove();
    }, { passive: false });
    element.addEventListener('keydown', ({ key }) => {
      if (KEY_TURNS[key]) this.#turn(...KEY_TURNS[key]);
      if (KEY_ZOOMS[key]) this.#zoom(KEY_ZOOMS[key]);
      onMove();
    });
  }

  // Shows the whole of a box from every side.
  frame({ centre: [x, y, z], size }) {
    const tallness = Math.max(this.#element.clientHeight / this.#element.clientWidth, 1);
    this.#framedSpan = Math.hypot(...size) * MARGIN * tallness;
    this.camera = { yaw: 35, pitch: 18, x, y, z, span: this.#framedSpan };
  }

  #turn(right, down) {
    this.camera.yaw = (this.camera.yaw - right * DEGREES_PER_PIXEL) % 360;
    this.camera.pitch = clamp(this.camera.pitch + down * DEGREES_PER_PIXEL, -90, 90);
  }

  #zoom(factor) {
    this.camera.span = clamp(this.camera.span * factor, this.#framedSpan / 200, this.#framedSpan * 30);
  }

  #pan(right, down) {
    const { camera } = this;
    const [yaw, pitch] = [camera.yaw, camera.pitch].map((degrees) => degrees * Math.PI / 180);
    const metres = camera.span / this.#element.clientHeight;
    const away = down * Math.sin(pitch);
    camera.x -= (right * Math.cos(yaw) + away * Math.sin(yaw)) * metres;
    camera.y += down * Math.cos(pitch) * metres;
    camera.z += (right * Math.sin(yaw) - away * Math.cos(yaw)) * metres;
  }
}
