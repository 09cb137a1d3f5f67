/* exported Viewer, add */
"use strict";

/**
 * @typedef {object} Block A block's place in the picture, with its code.
 * @property {SVGRectElement} shape
 * @property {string} name
 * @property {string} side
 * @property {DOMRect} box
 * @property {Element[]} rows
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function add(parent, tag, properties = {}) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  parent.append(element);
  return element;
}

/**
 * @param {Element} body The graphs and the diff of one step.
 * @returns {Block[]}
 */
function blocksIn(body) {
  /** @type {Map<string, Element[]>} */
  const rowsOf = new Map();
  /** @type {string[]} */
  let owners = [];
  for (const row of body.querySelectorAll(".diff :is(hr, p, ins, del)")) {
    if (row instanceof HTMLHRElement) owners = [`before${row.dataset.before}`, `after${row.dataset.after}`];
    else for (const owner of owners) (rowsOf.get(owner) ?? rowsOf.set(owner, []).get(owner))?.push(row);
  }
  return Array.from(/** @type {NodeListOf<SVGRectElement>} */ (body.querySelectorAll("rect.block")), (shape) => {
    const group = /** @type {SVGGElement} */ (shape.parentNode);
    const { e, f } = group.transform.baseVal[0].matrix;
    const side = group.dataset.side ?? "";
    const [x, y, width, height] = [shape.x, shape.y, shape.width, shape.height].map((each) => each.baseVal.value);
    const rows = (shape.dataset.blocks ?? "").split(" ").flatMap((index) => rowsOf.get(side + index) ?? []);
    return { shape, name: shape.dataset.name ?? "", side, box: new DOMRect(x + e, y + f, width, height), rows };
  });
}

/** Pan, zoom, search and selection in a function's graphs. It keeps the place from one step to the next. */
class Viewer {
  static zoomForCode = 2.2;
  /** @type {Block[]} */
  blocks = [];
  /** @type {Block | undefined} */
  selected;
  /** @type {SVGSVGElement | undefined} */
  picture;
  whole = new DOMRect();
  /** The point of the picture at the frame's top left corner. */
  corner = { x: 0, y: 0 };
  zoom = 1;
  isSteered = false;

  constructor() {
    this.element = Object.assign(document.createElement("div"), { className: "viewer" });
    const tools = add(this.element, "div", { className: "tools" });
    this.search = add(tools, "input", { type: "search", placeholder: "Find a block or code", ariaLabel: "Find" });
    this.matches = add(tools, "output", { className: "muted matches" });
    add(tools, "button", { textContent: "−", ariaLabel: "Zoom out", onclick: () => this.zoomBy(1 / 1.4) });
    this.scale = add(tools, "output", { className: "muted scale" });
    add(tools, "button", { textContent: "+", ariaLabel: "Zoom in", onclick: () => this.zoomBy(1.4) });
    add(tools, "button", { textContent: "Fit", ariaLabel: "Fit", onclick: () => this.steer(() => this.fit()) });
    this.frame = add(this.element, "div", { className: "frame", tabIndex: 0 });
    this.frame.title = "Drag to pan, and turn the wheel with Ctrl to zoom. Click a block, or zoom in, for its code.";
    this.cards = add(this.frame, "div", { className: "cards" });
    this.code = add(this.element, "div", { className: "code", hidden: true });
    this.listen();
  }

  listen() {
    const { frame, search } = this;
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(Math.pow(1.002, -event.deltaY), this.placeOf(event));
    });
    frame.addEventListener("keydown", (event) => {
      if (["+", "=", "-"].includes(event.key) && !event.ctrlKey) this.zoomBy(event.key === "-" ? 0.8 : 1.25);
    });
    let dragged = 0;
    /** @type {PointerEvent | undefined} */
    let last;
    frame.addEventListener("pointerdown", (event) => ([last, dragged] = [event, 0]));
    addEventListener("pointermove", (event) => {
      if (!last || event.buttons !== 1) return (last = undefined);
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      [last, dragged] = [event, dragged + Math.abs(right) + Math.abs(down)];
      this.steer(() => (this.corner = { x: this.corner.x - right / this.zoom, y: this.corner.y - down / this.zoom }));
    });
    frame.addEventListener("click", (event) => {
      if (dragged < 4) this.select(this.blocks.find((block) => block.shape === event.target));
    });
    frame.addEventListener("dblclick", () => this.steer(() => this.fit()));
    search.addEventListener("input", () => this.goToMatch(0));
    search.addEventListener("keydown", (event) => event.key === "Enter" && this.goToMatch(event.shiftKey ? -1 : 1));
    addEventListener("resize", () => this.draw());
    addEventListener("beforeprint", () => this.setViewBox(this.whole));
    addEventListener("afterprint", () => this.draw());
  }

  /** @param {Element} body The graphs and the diff of one step, which it takes over. */
  show(body) {
    const anchor = this.selected ?? this.nearestToMiddle();
    this.picture?.remove();
    this.blocks = blocksIn(body);
    this.picture = /** @type {SVGSVGElement} */ (body.querySelector("svg"));
    this.whole = DOMRect.fromRect(this.picture.viewBox.baseVal);
    body.querySelector(".graph")?.replaceWith(this.element);
    this.frame.prepend(this.picture);
    this.frame.style.setProperty("--height", `${this.whole.height}px`);
    const twin = this.blocks.findLast((block) => block.name === anchor?.name && block.side === anchor.side);
    if (this.isSteered && anchor && twin)
      this.corner = { x: this.corner.x + twin.box.x - anchor.box.x, y: this.corner.y + twin.box.y - anchor.box.y };
    else this.goToWhatMatters();
    this.select(this.selected && twin);
    this.markMatches();
    this.draw();
  }

  goToWhatMatters() {
    const readable = 0.5;
    if (!this.isSteered) this.fit();
    if (!this.isSteered && this.zoom >= readable) return;
    if (!this.isSteered) this.zoom = 0.9;
    const after = this.blocks.filter((block) => block.side === "after");
    const having = (/** @type {string} */ mark) => (/** @type {Block} */ block) => block.shape.classList.contains(mark);
    this.centre((this.blocks.find(having("fault")) ?? after.find(having("changed")) ?? after[0])?.box ?? this.whole);
    // The frame is not to show what lies outside the picture while it could show more of that.
    const within = (/** @type {number} */ start, /** @type {number} */ spare) => (spare < 0 ? spare / 2 : Math.min(Math.max(start, 0), spare));
    this.corner = {
      x: within(this.corner.x, this.whole.width - this.frame.clientWidth / this.zoom),
      y: within(this.corner.y, this.whole.height - this.frame.clientHeight / this.zoom),
    };
  }

  nearestToMiddle() {
    const x = this.corner.x + this.frame.clientWidth / 2 / this.zoom;
    const y = this.corner.y + this.frame.clientHeight / 2 / this.zoom;
    const distance = (/** @type {Block} */ { box }) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
    return this.blocks.toSorted((one, other) => distance(one) - distance(other)).at(0);
  }

  /** @param {DOMRect} box */
  centre(box) {
    const { clientWidth, clientHeight } = this.frame;
    this.corner = { x: box.x + (box.width - clientWidth / this.zoom) / 2, y: box.y + (box.height - clientHeight / this.zoom) / 2 };
  }

  fit() {
    this.zoom = Math.min(1, this.frame.clientWidth / this.whole.width, this.frame.clientHeight / this.whole.height);
    this.centre(this.whole);
  }

  /** @param {() => void} move */
  steer(move) {
    this.isSteered = true;
    move();
    this.draw();
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: event.clientX - left - this.frame.clientLeft, y: event.clientY - top - this.frame.clientTop };
  }

  /** @param {number} factor The place `at` in the frame stays where it is. */
  zoomBy(factor, at = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 }) {
    const zoom = Math.min(Math.max(this.zoom * factor, 0.005), 16);
    const shift = 1 / this.zoom - 1 / zoom;
    this.steer(() => ([this.zoom, this.corner] = [zoom, { x: this.corner.x + at.x * shift, y: this.corner.y + at.y * shift }]));
  }

  /** @param {DOMRect} box */
  setViewBox({ x, y, width, height }) {
    this.picture?.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  draw() {
    const { zoom, corner } = this;
    const view = new DOMRect(corner.x, corner.y, this.frame.clientWidth / zoom, this.frame.clientHeight / zoom);
    this.setViewBox(view);
    this.scale.value = `${Math.round(100 * zoom)}%`;
    this.cards.replaceChildren();
    for (const { box, rows, shape } of zoom < Viewer.zoomForCode ? [] : this.blocks) {
      if (box.right < view.left || box.left > view.right || box.bottom < view.top || box.top > view.bottom) continue;
      const card = add(this.cards, "div", { className: shape.classList.value.replace("block", "card") });
      const edges = { left: box.x - view.x, top: box.y - view.y, width: box.width, height: box.height };
      for (const [edge, length] of Object.entries(edges)) card.style.setProperty(edge, `${length * zoom}px`);
      card.append(...rows.slice(0, (box.height * zoom) / 12).map((row) => row.cloneNode(true)));
    }
  }

  /** @param {Block | undefined} block */
  select(block) {
    this.selected?.shape.classList.remove("selected");
    this.selected = block;
    block?.shape.classList.add("selected");
    this.code.hidden = !block;
    this.code.replaceChildren(...(block?.rows ?? []).map((row) => row.cloneNode(true)));
    this.draw();
  }

  /** Gives them with the blocks of that name first, and the later side before the earlier. */
  markMatches() {
    const wanted = this.search.value.trim().toLowerCase();
    const holds = (/** @type {string} */ text) => wanted !== "" && text.toLowerCase().includes(wanted);
    const rank = (/** @type {Block} */ { name, side }) => 4 * Number(name.toLowerCase() === wanted) + 2 * Number(holds(name)) + Number(side === "after");
    const found = this.blocks.filter((block) =>
      block.shape.classList.toggle("match", holds(block.name) || block.rows.some((row) => holds(row.textContent)))
    );
    this.matches.value = wanted === "" ? "" : `${found.length} found`;
    return found.sort((one, other) => rank(other) - rank(one));
  }

  /** @param {number} onward From the selected match; 0 for the best one. */
  goToMatch(onward) {
    const found = this.markMatches();
    const index = onward === 0 || !this.selected ? 0 : (found.indexOf(this.selected) + onward + found.length) % found.length;
    const block = found.at(index);
    this.select(block);
    if (!block) return;
    this.matches.value = `${index + 1} of ${found.length}`;
    this.steer(() => {
      this.zoom = Math.max(this.zoom, 0.9);
      this.centre(block.box);
    });
  }
}
