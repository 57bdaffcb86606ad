// The map's input: hover, click, drag, pan, pinch and keys. Only clicks, drags and zooms reach Python.

const TIP_GAPS = [0.8, 1.6, 2.6, 4];
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class MapView {
  constructor(model, { send, onZoom, onLook, onHover, say }) {
    Object.assign(this, { model, send, onHover, say, pointers: new Map(), gesture: null, at: null, clicked: null, carried: null });
    this.sketch = svg("svg", { class: "hexnb-sketch", preserveAspectRatio: "none" });
    this.stage = attrs(el("div", "hexnb-stage", this.sketch), { inert: "" });
    this.tip = el("div", "hexnb-tip");
    this.caption = el("div", "hexnb-caption");
    this.el = attrs(el("div", "hexnb-map", el("div", "hexnb-lens", this.stage), this.tip), {
      tabindex: 0,
      role: "application",
      "aria-label": "Map. Arrow keys move the cursor, Enter clicks, plus and minus zoom. N is the next unit, U undoes, H hints, and E presses the main button.",
    });
    this.camera = new Camera(this.el, this.stage, onZoom, onLook);
    const on = (name, handler) => this.el.addEventListener(name, handler.bind(this), { passive: false });
    on("pointerdown", this.down);
    on("mousedown", (event) => this.gesture && (this.gesture.repeat = event.detail > 1));
    on("pointermove", this.move);
    on("pointerup", this.up);
    on("pointercancel", this.cancel);
    on("pointerleave", () => this.gesture || this.hover(null));
    on("keydown", this.key);
    on("wheel", this.wheel);
  }

  setSheet() {
    const { bounds, background, places } = this.model.get("sheet");
    // A box has several places, and is found by its first.
    this.centers = new Map(places.map(({ hex, x, y }) => [hex, [x, y]]).reverse());
    const [left, top, right, bottom] = bounds;
    this.camera.bounds = bounds;
    this.el.style.background = background;
    this.sketch.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    if (this.camera.scale) this.camera.look(this.camera.x, this.camera.y);
  }

  // The nearest center is the hex that holds the point, corners included.
  find([x, y]) {
    let place = null;
    let nearest = 0.62;
    for (const candidate of this.model.get("sheet").places) {
      const distance = Math.hypot(candidate.x - x, candidate.y - y);
      if (distance < nearest) [place, nearest] = [candidate, distance];
    }
    const pieces = this.model.get("pieces");
    const under = pieces.findLast((piece) => Math.max(Math.abs(piece.x - x), Math.abs(piece.y - y)) < piece.size / 2);
    // A counter may overhang its hex, and is what the pointer is on.
    if (under && under.hex !== place?.hex) place = this.model.get("sheet").places.find(({ hex }) => hex === under.hex);
    if (!place) return null;
    const here = pieces.filter((piece) => piece.hex === place.hex);
    const piece = under ?? here.findLast((near) => Math.hypot(near.x - place.x, near.y - place.y) < 0.55);
    return { hex: place.hex, x: place.x, y: place.y, about: place.tip, piece: piece?.id, name: piece?.tip, side: piece?.side, here };
  }

  outline(x, y, className) {
    const start = this.model.get("sheet").pointy ? 30 : 0;
    const points = [0, 1, 2, 3, 4, 5].map((i) => {
      const angle = ((start + 60 * i) * Math.PI) / 180;
      return [x + 0.56 * Math.cos(angle), y + 0.56 * Math.sin(angle)];
    });
    return ["polygon", { points: points.join(" "), class: className }];
  }

  // Points out the places of a line in the log.
  point(path) {
    const centers = (path ?? []).map((hex) => this.centers.get(hex)).filter(Boolean);
    const way = ["hexnb-path-edge", "hexnb-path"].map((name) => ["polyline", { points: centers.join(" "), class: name }]);
    const ends = centers.slice(-1).flatMap(([x, y]) => ["hexnb-pointed-edge", "hexnb-pointed"].map((name) => ["circle", { cx: x, cy: y, r: 0.66, class: name }]));
    refill(this.sketch, [...way, ...ends], (mark) => svg(...mark));
    return centers;
  }

  hover(point) {
    this.at = point;
    const found = point && this.find(point);
    const spot = found && this.model.get("spots")[found.hex];
    const centers = (hexes = []) => hexes.map((hex) => this.centers.get(hex)).filter(Boolean);
    const marks = found ? [this.outline(found.x, found.y, "hexnb-cursor-edge"), this.outline(found.x, found.y, "hexnb-cursor")] : [];
    for (const [x, y] of centers(this.gesture?.stroke ? [...this.gesture.stroke] : spot?.covers)) marks.push(this.outline(x, y, "hexnb-ghost"));
    for (const className of spot?.path ? ["hexnb-path-edge", "hexnb-path"] : []) {
      marks.push(["polyline", { points: centers(spot.path).join(" "), class: className }]);
    }
    if ((this.gesture?.dragging || this.carried) && point) {
      marks.push(["rect", { x: point[0] - 0.4, y: point[1] - 0.4, width: 0.8, height: 0.8, rx: 0.1, class: "hexnb-ghost" }]);
    }
    refill(this.sketch, marks, (mark) => svg(...mark));
    this.el.style.cursor = spot || found?.piece ? "pointer" : "";
    this.onHover(spot?.preview);
    // One short line follows the pointer, and none after a click: it covers the hexes next door.
    const [tip, name] = this.clicked === found?.hex ? ["", found?.name] : [spot?.tip, found?.name].filter(Boolean);
    if (this.clicked !== found?.hex) this.clicked = null;
    const caption = found && [`${/\d/.test(found.hex) ? found.hex : ""} ${found.about}`.trim(), name].filter(Boolean).join(": ");
    const fans = this.clicked || this.gesture?.moved ? [] : (found?.here ?? []).map(({ fan }) => fan).filter(Boolean);
    const lines = [tip, ...fans].filter(Boolean);
    refill(this.tip, lines, (line) => (line === tip ? el("div", "", line) : el("div", "hexnb-fan", line.map(picture))));
    refill(this.caption, caption ? [caption] : [], (line) => el("span", "", line));
    if (lines.length) this.placeTip(found, centers(spot?.path)[0]);
    return [tip, caption].filter(Boolean).join(". ");
  }

  // The nearest place around the hex where it hides no counter, least of all one that can act.
  placeTip({ x, y }, [, fromY] = [x, y]) {
    const { scale, size } = this.camera;
    const [[px, py], width, height] = [this.camera.toScreen(x, y), this.tip.offsetWidth, this.tip.offsetHeight];
    const { drags } = this.model.get("overlay");
    const counters = this.model.get("pieces").map((piece) => [...this.camera.toScreen(piece.x, piece.y), (piece.size * scale) / 2, piece.side === drags ? 100 : 1]);
    const hidden = ([left, top]) => [[px, py, scale / 2, 1000], ...counters]
      .filter(([cx, cy, half]) => cx + half > left && cx - half < left + width && cy + half > top && cy - half < top + height)
      .reduce((sum, [, , , weight]) => sum + weight, 0);
    const places = TIP_GAPS.flatMap((hexes) => {
      const gap = hexes * scale;
      // The side that the counter comes from has its path on it, so it is tried second.
      const [first, second] = fromY <= y ? [py + gap, py - gap - height] : [py - gap - height, py + gap];
      const corners = [first, second].flatMap((top) => [[px + gap / 2, top], [px - gap / 2 - width, top]]);
      return [...corners, [px + gap, py - height / 2], [px - gap - width, py - height / 2]];
    }).map(([left, top]) => [Math.max(0, Math.min(left, size[0] - width)), Math.max(0, Math.min(top, size[1] - height))]);
    const [left, top] = places.reduce((best, place) => (hidden(place) < hidden(best) ? place : best));
    this.tip.style.transform = `translate(${left}px, ${top}px)`;
  }

  down(event) {
    if (event.button) return;
    this.carried = null;
    this.el.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const found = this.find(this.camera.toMap(event));
    this.gesture = { start: event, found, x: this.camera.x, y: this.camera.y, moved: this.pointers.size > 1 };
    if (found && !this.gesture.moved && this.model.get("overlay").painting) this.gesture.stroke = new Set([found.hex]);
  }

  move(event) {
    const gesture = this.gesture;
    if (!event.buttons) this.carried = null;
    if (this.carried?.key) {
      this.send({ t: "press", key: this.carried.key });
      this.carried = {};
    }
    if (this.pointers.size === 2) return this.pinch(event);
    if (gesture?.stroke) this.extend(gesture, this.camera.toMap(event));
    else if (gesture && this.pointers.has(event.pointerId)) {
      const [dx, dy] = [event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY];
      if (!gesture.moved && Math.hypot(dx, dy) > 7) {
        gesture.moved = true;
        gesture.dragging = gesture.found?.piece && ["any", gesture.found.side].includes(this.model.get("overlay").drags);
        if (gesture.dragging) this.send({ t: "grab", piece: gesture.found.piece });
      }
      if (gesture.moved && !gesture.dragging) {
        this.camera.look(gesture.x - dx / this.camera.scale, gesture.y - dy / this.camera.scale);
        return this.hover(null);
      }
    }
    this.hover(this.camera.toMap(event));
  }

  // A quick pointer skips hexes between two events.
  extend(gesture, [x, y]) {
    const [fromX, fromY] = gesture.last ?? this.camera.toMap(gesture.start);
    const steps = Math.ceil(Math.hypot(x - fromX, y - fromY) * 3);
    for (let i = 1; i <= steps; i++) {
      const found = this.find([fromX + ((x - fromX) * i) / steps, fromY + ((y - fromY) * i) / steps]);
      if (found) gesture.stroke.add(found.hex);
    }
    gesture.last = [x, y];
  }

  pinch(event) {
    const spread = () => {
      const [a, b] = this.pointers.values();
      return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    };
    const before = spread();
    this.pointers.set(event.pointerId, event);
    this.camera.zoom(spread() / before);
  }

  up(event) {
    const gesture = this.gesture;
    const found = this.find(this.camera.toMap(event));
    const carried = this.carried;
    this.cancel(event);
    this.clicked = found?.hex;
    if (gesture?.stroke) this.send({ t: "paint", hexes: [...gesture.stroke] });
    else if (carried && found) this.send({ t: "drop", hex: found.hex });
    else if (gesture?.dragging && found) this.send({ t: "drop", piece: gesture.found.piece, hex: found.hex });
    else if (gesture && !gesture.moved && !gesture.repeat && found) this.send({ t: "click", hex: found.hex, piece: found.piece });
    // After a click the answer redraws the pointer's marks. A frame before then would delay it.
    if (event.pointerType === "touch") this.hover(null);
    else if (carried || gesture?.moved) this.hover(this.at);
  }

  cancel(event) {
    this.pointers.delete(event.pointerId);
    this.gesture = this.carried = null;
  }

  // The plain wheel is left alone, so that it scrolls the notebook.
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.camera.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 250), this.camera.toMap(event));
  }

  key(event) {
    const here = this.at && this.find(this.at);
    if (event.key in ARROW_KEYS) {
      const next = this.beside(here ?? { x: this.camera.x, y: this.camera.y }, ARROW_KEYS[event.key]);
      if (next) {
        this.camera.reveal(...next);
        this.say(this.hover(next));
      }
    } else if ((event.key === "Enter" || event.key === " ") && here) {
      this.send({ t: "click", hex: here.hex, piece: here.piece });
    } else if (event.key === "Escape" && !this.model.get("overlay").dialog) this.send({ t: "escape" });
    else if (event.key === "+" || event.key === "=") this.camera.zoom(1.25);
    else if (event.key === "-") this.camera.zoom(0.8);
    else return;
    event.preventDefault();
  }

  // Of two hexes equally far that way, the one with the same column or row number wins.
  beside(from, [dx, dy]) {
    let best = null;
    let lowest = Infinity;
    for (const { hex, x, y } of this.model.get("sheet").places) {
      const along = (x - from.x) * dx + (y - from.y) * dy;
      const inLine = dx ? hex.slice(2) === from.hex?.slice(2) : hex.slice(0, 2) === from.hex?.slice(0, 2);
      const cost = along + 1.5 * Math.abs((x - from.x) * dy + (y - from.y) * dx) - 0.1 * inLine;
      if (along > 0.6 && cost < lowest) [best, lowest] = [[x, y], cost];
    }
    return best;
  }
}
