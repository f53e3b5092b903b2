// The live map of a room. It fits what is there until somebody drags or zooms.
import { route, show, svg, update } from "./dom.js";

const WIDTH = 800, HEIGHT = 560, MARGIN = 32, MAX_LABELS = 60;

// shapes makes one path for each radius, so that a large level stays a few elements.
function shapes(kind, list = []) {
  return [...Map.groupBy(list, (shape) => shape.radius ?? 0)].map(([radius, group]) => svg("path", {
    class: `${kind} ${radius ? "round" : "sharp"}`, "stroke-width": 2 * radius || 1.5,
    d: group.map((shape) => `M${shape.points.join("L")}Z`).join(""),
  }));
}

function grow(box, x, y, radius = 0) {
  return [Math.min(box[0], x - radius), Math.min(box[1], y - radius), Math.max(box[2], x + radius), Math.max(box[3], y + radius)];
}

export class RoomMap {
  #walls = svg("g", {});
  #layer = svg("g", {});
  #markers = [];
  #box = [Infinity, Infinity, -Infinity, -Infinity];
  #leastSpan = 200;
  #camera = { x: 0, y: 0, scale: 1 };
  #steered = false;

  node = svg("svg", {
    class: "map", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-label": "Map of the room",
    onwheel: (event) => this.#zoom(event),
    onpointermove: (event) => this.#drag(event),
    ondblclick: () => {
      this.#steered = false;
      this.#draw();
    },
  }, this.#walls, this.#layer);

  setOutline({ dimensions, walls = [], gates = [] }) {
    this.#leastSpan = dimensions === 3 ? 10 : 200;
    show(this.#walls, shapes("wall", walls), shapes("gate", gates));
    for (const { points, radius } of walls.concat(gates)) {
      for (const [x, y] of points) this.#box = grow(this.#box, x, y, radius);
    }
  }

  setMarkers(markers) {
    this.#markers = markers;
    for (const { x, y } of markers) this.#box = grow(this.#box, x, y);
    this.#draw();
  }

  #zoom(event) {
    event.preventDefault();
    this.#steered = true;
    this.#camera.scale *= event.deltaY < 0 ? 1.2 : 1 / 1.2;
    this.#draw();
  }

  #drag(event) {
    if (event.buttons !== 1) return;
    const unit = WIDTH / this.node.clientWidth / this.#camera.scale;
    this.#steered = true;
    this.#camera.x -= event.movementX * unit;
    this.#camera.y -= event.movementY * unit;
    this.#draw();
  }

  #draw() {
    const [left, top, right, bottom] = this.#box;
    if (!this.#steered && left <= right) {
      const fit = (pixels, span) => (pixels - 2 * MARGIN) / Math.max(span, this.#leastSpan);
      this.#camera = { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(fit(WIDTH, right - left), fit(HEIGHT, bottom - top)) };
    }
    const { x, y, scale } = this.#camera;
    const [shiftX, shiftY] = [WIDTH / 2 - x * scale, HEIGHT / 2 - y * scale];
    this.#walls.setAttribute("transform", `translate(${shiftX} ${shiftY}) scale(${scale})`);
    const labelled = this.#markers.length <= MAX_LABELS;
    update(this.#layer, this.#markers.map((marker) => {
      const [cx, cy, name] = [shiftX + marker.x * scale, shiftY + marker.y * scale, marker.name || marker.kind];
      return svg("a", marker.account ? { class: "player", href: route("account", marker.account) } : { class: "other" },
        svg("title", {}, `${name} at ${marker.x.toFixed(1)}, ${marker.y.toFixed(1)}`),
        svg("circle", { cx, cy, r: marker.account ? 6 : 4 }),
        labelled && svg("text", { x: cx, y: cy - 12 }, name));
    }));
  }
}
