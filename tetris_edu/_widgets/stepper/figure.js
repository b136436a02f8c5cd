// Draws one of a step's pictures: an array or a drawing, with a piece and lit cells on it.
import { _ } from "../words.js";

/**
 * @typedef {[number, number]} Cell
 * @typedef {{name: string, cells: Cell[], shape?: number, anchor?: Cell}} Overlay
 * @typedef {object} Picture an array, a drawing, or else the empty region
 * @property {string} title
 * @property {number[]} words its text form, as indices into the gallery's sentences
 * @property {Cell} size
 * @property {number} [array] an index into the gallery's arrays
 * @property {number} [drawing] an index into its drawings
 * @property {number} [marks] how many of that drawing's marks have been painted so far
 * @property {Cell[]} [read]
 * @property {Cell[]} [written]
 * @property {Cell[]} [asked] cells outside the array that an index named
 * @property {Overlay} [piece]
 * @property {Overlay} [outline]
 * @property {number} [x] the variable of that name
 * @property {number} [y]
 *
 * @typedef {object} Gallery what the pictures of one run share
 * @property {(number | boolean | null)[][][]} arrays
 * @property {string[]} drawings SVG, with one element for each mark
 * @property {[number, number, number, number]} margins how many cells to show outside: left, top, right and bottom
 * @property {[string, string][]} colors of the region and of each shape, with the ink for its number
 * @property {string} letters of the shapes, by number, if a piece is to carry its own
 * @property {string[]} sentences
 */

const SIZE = 20, AXIS = 24; // a cell, and the room for an axis, in a picture's own units
const LEGEND = { read: _("read"), written: _("written"), asked: _("outside") };

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 */
export function child(parent, tag, properties = {}) {
  const node = document.createElement(tag);
  parent.append(Object.assign(node, properties));
  return node;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, tag, attributes, text = "") {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** @param {Element} parent @param {string} kind @param {Cell} cell */
function square(parent, kind, [x, y], inset = 0, more = {}) {
  const side = SIZE - 2 * inset;
  const box = { x: x * SIZE + inset, y: y * SIZE + inset, width: side, height: side };
  return shape(parent, "rect", { class: kind, ...box, ...more });
}

/** @param {Element} parent @param {string} kind @param {Cell} cell @param {string} text */
function label(parent, kind, [x, y], text, more = {}) {
  return shape(parent, "text", { class: kind, x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE, ...more }, text);
}

/** @param {Element} parent @param {string} kind @param {Cell} cell @param {number} r */
function dot(parent, kind, [x, y], r) {
  shape(parent, "circle", { class: kind, cx: (x + 0.5) * SIZE, cy: (y + 0.5) * SIZE, r });
}

/** One frame round each group of neighbouring cells. @param {Cell[]} cells */
function border(cells) {
  const all = new Set(cells.map(String));
  return cells
    .flatMap(([x, y]) => [
      all.has(`${x},${y - 1}`) ? "" : `M${x * SIZE} ${y * SIZE}h${SIZE}`,
      all.has(`${x},${y + 1}`) ? "" : `M${x * SIZE} ${(y + 1) * SIZE}h${SIZE}`,
      all.has(`${x - 1},${y}`) ? "" : `M${x * SIZE} ${y * SIZE}v${SIZE}`,
      all.has(`${x + 1},${y}`) ? "" : `M${(x + 1) * SIZE} ${y * SIZE}v${SIZE}`,
    ])
    .join("");
}

/** One picture's place on the page. Its ground is drawn again only when it has changed. */
export class Figure {
  /** @param {Element} parent @param {Gallery} gallery @param {(cell: Cell) => void} onCell */
  constructor(parent, gallery, onCell) {
    this.gallery = gallery;
    this.node = child(parent, "figure");
    this.title = child(this.node, "figcaption");
    this.svg = /** @type {SVGSVGElement} */ (shape(this.node, "svg", { role: "img" }));
    this.ground = shape(this.svg, "g", {});
    this.front = shape(this.svg, "g", {});
    this.legend = child(this.node, "div", { className: "legend" });
    this.groundKey = "";
    /** @type {SVGElement[]} */
    this.marks = [];
    this.svg.addEventListener("click", (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
      onCell([Math.floor(point.x / SIZE), Math.floor(point.y / SIZE)]);
    });
  }

  /** @param {Picture | undefined} picture */
  show(picture) {
    this.node.hidden = !picture;
    if (!picture) return;
    this.title.textContent = picture.title;
    this.svg.ariaLabel = picture.words.map((index) => this.gallery.sentences[index]).join(" ");
    const key = String([picture.array, picture.drawing]);
    if (key !== this.groundKey) this.drawGround(picture);
    this.groundKey = key;
    this.marks.forEach((mark, at) => (mark.style.display = at < (picture.marks ?? 0) ? "" : "none"));
    this.drawFront(picture);
  }

  /** @param {Picture} picture */
  drawGround({ size: [width, height], array, drawing }) {
    const { ground, gallery } = this;
    const [left, top, right, bottom] = gallery.margins;
    const box = [-left * SIZE, -top * SIZE, (left + width + right) * SIZE, (top + height + bottom) * SIZE];
    const view = [box[0] - AXIS, box[1] - SIZE, box[2] + AXIS + 3, box[3] + SIZE + 3];
    this.svg.setAttribute("viewBox", view.join(" "));
    this.node.style.setProperty("--wide", String(view[2]));
    this.node.style.setProperty("--high", String(view[3]));
    ground.replaceChildren();
    shape(ground, "rect", { class: "outside", x: box[0], y: box[1], width: box[2], height: box[3] });
    const fill = drawing === undefined ? gallery.colors[0][0] : "#e4e4e4";
    shape(ground, "rect", { width: width * SIZE, height: height * SIZE, fill });
    let lines = "";
    for (let x = 1 - left; x < width + right; x++) lines += `M${x * SIZE} ${box[1]}v${box[3]}`;
    for (let y = 1 - top; y < height + bottom; y++) lines += `M${box[0]} ${y * SIZE}h${box[2]}`;
    shape(ground, "path", { class: "lines", d: lines });
    for (let x = -left; x < width + right; x++) label(ground, "axis", [x, -top - 1], String(x));
    for (let y = -top; y < height + bottom; y++) label(ground, "axis", [-left - 1.1, y], String(y));
    this.marks = [];
    if (drawing !== undefined) {
      const parsed = new DOMParser().parseFromString(gallery.drawings[drawing], "image/svg+xml").documentElement;
      parsed.firstElementChild?.remove(); // its background would hide the grid
      this.marks = /** @type {SVGElement[]} */ ([...ground.appendChild(parsed).querySelectorAll(":scope > g > *")]);
    }
    for (const [y, row] of (array === undefined ? [] : gallery.arrays[array]).entries()) {
      for (const [x, value] of row.entries()) {
        if (value === 0 || value === false) continue;
        const [color, ink] = (typeof value === "number" && gallery.colors[value]) || ["#555b7a", "white"];
        const text = value === true ? "T" : String(value ?? "?");
        square(ground, "saved", [x, y], 0.5, { fill: color });
        const shown = text.length > 5 ? "…" : text;
        label(ground, "value", [x, y], shown, { fill: ink, "font-size": Math.min(12, 30 / shown.length) });
      }
    }
  }

  /** @param {Picture} picture */
  drawFront(picture) {
    const { front, gallery } = this;
    const { size: [width, height], piece, outline, read = [], written = [], asked = [] } = picture;
    const [left, top, right, bottom] = gallery.margins;
    /** What is too far out stands at the edge. @param {Cell} cell @returns {Cell} */
    const near = ([x, y]) => [clamp(x, -left, width + right - 1), clamp(y, -top, height + bottom - 1)];
    /** @param {Cell} cell */
    const inView = (cell) => near(cell).every((place, axis) => place === cell[axis]);
    front.replaceChildren();
    this.legend.replaceChildren();
    /** @param {string} kind @param {string} text */
    const explain = (kind, text) => child(this.legend, "span", { className: `key-${kind}`, textContent: text });
    /** @param {string} kind @param {Cell[]} cells @param {string} text */
    const frame = (kind, cells, text) => {
      if (!cells.length) return;
      const group = shape(front, "g", { class: kind, "data-cells": cells.join(" ") });
      for (const cell of cells) square(group, "glow", cell);
      for (const layer of ["halo", "edge"]) shape(group, "path", { class: layer, d: border(cells) });
      explain(kind, text);
    };
    if (piece) {
      const [fill, ink] = gallery.colors[piece.shape ?? 0];
      const letter = gallery.letters[piece.shape ?? 0];
      for (const cell of piece.cells.filter(inView)) {
        const covers = picture.array !== undefined && gallery.arrays[picture.array][cell[1]]?.[cell[0]];
        if (!covers) square(front, "saved", cell, 0.5); // a dark edge round the white one
        square(front, "piece", cell, covers ? 4.5 : 2, { fill });
        if (letter && `${cell}` !== `${piece.anchor}`) label(front, "value", cell, letter, { fill: ink, "font-size": 11 });
      }
      if (piece.anchor && inView(piece.anchor)) dot(front, "anchor", piece.anchor, 2.5);
      explain("piece", piece.name).style.setProperty("--fill", fill);
    }
    if (outline) frame("outline", outline.cells.filter(inView), outline.name);
    const lit = [asked, written, read].find((cells) => cells.length) ?? [];
    /** @type {Cell} */
    const pointer = [picture.x ?? NaN, picture.y ?? NaN];
    if (!lit.length && inView(pointer)) {
      for (const layer of ["halo", "edge"]) dot(front, `pointer ${layer}`, pointer, 7);
      explain("pointer", `(${pointer.join(", ")})`);
    }
    const [reached] = [...written, ...read];
    if (asked.length === 1 && read.length + written.length === 1) {
      const [from, to] = [near(asked[0]), reached].map(([x, y]) => `${(x + 0.5) * SIZE} ${(y + 0.5) * SIZE}`);
      for (const layer of ["halo", "edge"]) shape(front, "path", { class: `leap ${layer}`, d: `M${from}L${to}` });
    }
    frame("read", read, LEGEND.read);
    frame("written", written, LEGEND.written);
    frame("asked", asked.map(near), LEGEND.asked);

    // The axes show the place of the one cell that the step touched, or else x and y.
    const [column, row] = [picture.x, picture.y].map((own, axis) => {
      const places = new Set(lit.map((cell) => cell[axis]));
      return lit.length ? (places.size === 1 ? lit[0][axis] : undefined) : own;
    });
    /** @param {Cell} place @param {number} number */
    const badge = (place, number) => {
      square(front, "badge", place, 1, { rx: 5 });
      label(front, "badge-text", place, String(number));
    };
    if (column !== undefined && (lit.length || inView([column, 0]))) badge([near([column, 0])[0], -top - 1], column);
    if (row !== undefined && (lit.length || inView([0, row]))) badge([-left - 1.1, near([0, row])[1]], row);
  }
}
