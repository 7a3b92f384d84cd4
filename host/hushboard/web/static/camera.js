// Which part of a map is in view: dragging, pinching and the wheel. Lengths are in squares.

const GUTTER_PX = 20;
const LARGEST_SQUARE_PX = 96;
const TAP_SLOP_PX = 8;

export class Camera {
  onMove = () => {};
  onTap = () => {};
  /** Pixels to a square, or 0 for as many as let the whole map fit. */
  #zoom = 0;
  #centre;
  /** The centre that was last chosen, which a phone that is turned and turned back returns to. */
  #aim;
  #pointers = new Map();
  #dragged = false;

  constructor(element, width, height) {
    Object.assign(this, { element, width, height });
    this.#centre = [width / 2, height / 2];
    this.#aim = this.#centre;
    new ResizeObserver(() => this.#show(this.#aim)).observe(element);
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get #room() {
    const { width, height } = this.element.getBoundingClientRect();
    return [Math.max(1, width - GUTTER_PX), Math.max(1, height - GUTTER_PX)];
  }

  get #fittingScale() {
    const [width, height] = this.#room;
    return Math.min(width / this.width, height / this.height, LARGEST_SQUARE_PX);
  }

  get scale() {
    return Math.max(this.#zoom, this.#fittingScale);
  }

  /** The view's north-west corner and size, and the strip along two edges that is kept for labels. */
  get frame() {
    const { scale } = this;
    const gutter = GUTTER_PX / scale;
    const [width, height] = this.#room.map((pixels) => pixels / scale);
    const [x, y] = [this.#centre[0] - width / 2 - gutter, this.#centre[1] - height / 2 - gutter];
    return { x, y, width: width + gutter, height: height + gutter, gutter, scale };
  }

  pointAt(clientX, clientY) {
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y, scale } = this.frame;
    return [x + (clientX - left) / scale, y + (clientY - top) / scale];
  }

  /** Centres on a point, with squares of at least that many pixels. */
  lookAt(point, pixels = 0) {
    this.#zoom = Math.max(this.#zoom, pixels);
    this.#centre = [...point];
    this.#move();
  }

  showAll() {
    this.#zoom = 0;
    this.#move();
  }

  zoomBy(factor, anchor = this.#centre) {
    const before = this.scale;
    this.#zoom = Math.min(before * factor, LARGEST_SQUARE_PX);
    const shrink = before / this.scale;
    this.#centre = this.#centre.map((value, axis) => anchor[axis] + (value - anchor[axis]) * shrink);
    this.#move();
  }

  #move() {
    this.#aim = this.#centre;
    this.#show(this.#aim);
  }

  #show(centre) {
    if (!this.element.isConnected) return;
    const sizes = [this.width, this.height];
    this.#centre = centre.map((value, axis) => {
      const half = Math.min(this.#room[axis] / this.scale, sizes[axis]) / 2;
      return Math.min(Math.max(value, half), sizes[axis] - half);
    });
    this.onMove(this.frame);
  }

  #down(event) {
    if (event.defaultPrevented || event.button) return;
    this.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.#dragged = this.#pointers.size > 1;
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    const now = [event.clientX, event.clientY];
    if (!before || (!this.#dragged && apart(before, now) < TAP_SLOP_PX)) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) return this.zoomBy(apart(now, other) / (apart(before, other) || 1), this.pointAt(...other));
    this.#centre = this.#centre.map((value, axis) => value - (now[axis] - before[axis]) / this.scale);
    this.#move();
  }

  #up(event) {
    if (this.#pointers.delete(event.pointerId) && !this.#dragged) this.onTap(event);
  }

  #wheel(event) {
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / 400), this.pointAt(event.clientX, event.clientY));
  }
}

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
