// Zoom and pan. The map is measured in hexes; `scale` is CSS pixels to a hex.

const CLOSE_UP = 76;
const CLOSEST = 150;

class Camera {
  constructor(viewport, stage, onZoom, onLook) {
    Object.assign(this, { viewport, stage, onZoom, onLook, bounds: [0, 0, 1, 1], size: [0, 0], scale: 0, x: 0, y: 0 });
  }

  // Only on a resize, because measuring makes the browser lay out the page.
  measure() {
    return (this.size = [this.viewport.clientWidth, this.viewport.clientHeight]);
  }

  fitting([left, top, right, bottom]) {
    const [width, height] = this.size;
    return Math.min(width / (right - left), height / (bottom - top));
  }

  // Frames a box, but never so far out that counters cannot be read.
  open(box, legible) {
    this.look((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, Math.max(legible, Math.min(CLOSE_UP, this.fitting(box))));
  }

  fit() {
    this.look(this.x, this.y, this.fitting(this.bounds));
  }

  look(x, y, scale = this.scale, glide = false) {
    const [left, top, right, bottom] = this.bounds;
    const [width, height] = this.size;
    if (!width) return;
    const before = this.scale;
    this.scale = Math.max(Math.min(this.fitting(this.bounds), CLOSE_UP), Math.min(CLOSEST, scale));
    const keep = (value, low, high, span) =>
      high - low <= span ? (low + high) / 2 : Math.max(low + span / 2, Math.min(high - span / 2, value));
    this.x = keep(x, left, right, width / this.scale);
    this.y = keep(y, top, bottom, height / this.scale);
    const [px, py] = this.toScreen(left, top).map(Math.round);
    this.stage.classList.toggle("hexnb-glide", glide);
    Object.assign(this.stage.style, {
      width: `${Math.round((right - left) * this.scale)}px`,
      height: `${Math.round((bottom - top) * this.scale)}px`,
      transform: `translate(${px}px, ${py}px)`,
    });
    if (this.scale !== before) this.onZoom();
    this.onLook();
  }

  // Zooms, keeping the point under the pointer still.
  zoom(factor, [x, y] = [this.x, this.y]) {
    const scale = Math.min(CLOSEST, this.scale * factor);
    const shrink = this.scale / scale;
    this.look(x + (this.x - x) * shrink, y + (this.y - y) * shrink, scale);
  }

  // Pans only if the point is out of sight or nearly so.
  reveal(x, y, hexes = 1.2) {
    const [width, height] = this.size;
    const [px, py] = this.toScreen(x, y);
    const edge = Math.min(this.scale * hexes, height / 3);
    const outside = (value, span) => value < edge || value > span - edge;
    if (outside(px, width) || outside(py, height)) {
      this.look(outside(px, width) ? x : this.x, outside(py, height) ? y : this.y, this.scale, true);
    }
  }

  // Pans to where the most of these points are well in sight, unless that is here.
  gather(points) {
    if (!points.length || !this.scale) return;
    const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
    const middleOf = (some) => [0, 1].map((i) => middle(some.map((point) => point[i])));
    const seenFrom = (from) => points.filter(([x, y]) => this.sees(x, y, from, 0.5));
    let best = seenFrom([this.x, this.y]);
    const here = best.length;
    for (const seen of [middleOf(points), ...points].map(seenFrom)) if (seen.length > best.length) best = seen;
    if (best.length > here) this.look(...middleOf(best), this.scale, true);
  }

  sees(x, y, [fromX, fromY] = [this.x, this.y], margin = 0) {
    const [width, height] = this.size;
    return (Math.abs(x - fromX) + margin) * this.scale < width / 2 && (Math.abs(y - fromY) + margin) * this.scale < height / 2;
  }

  toScreen(x, y) {
    const [width, height] = this.size;
    return [width / 2 + (x - this.x) * this.scale, height / 2 + (y - this.y) * this.scale];
  }

  // Measured from the stage itself, so it holds in mid-glide and under any CSS scaling.
  toMap(event) {
    const box = this.stage.getBoundingClientRect();
    const [left, top, right, bottom] = this.bounds;
    return [
      left + ((event.clientX - box.left) / box.width) * (right - left),
      top + ((event.clientY - box.top) / box.height) * (bottom - top),
    ];
  }
}
