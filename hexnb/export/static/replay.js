// An exported replay: the map, what just happened, and the controls. page.py writes the recording.

const SPEEDS = { Slow: 2.4, Normal: 1.3, Fast: 0.5 };
const CLOSE_UP = 54;
const STOPS_IN_LOG = 12;

class Replay {
  constructor({ title, viewer, goal, sides, faces, sheets, stops }) {
    Object.assign(this, { sides, sheets, stops, at: 0, close: false, playing: false, showing: Promise.resolve() });
    addFaces(document.body, faces);
    this.motion = new Motion();
    this.motion.pace = SPEEDS.Normal;
    this.motion.still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.turns = stops.flatMap(({ turn }, i) => (turn === stops[i - 1]?.turn ? [] : [i]));
    for (const part of ["stage", "score", "result", "card", "log"]) this[part] = el("div", part);
    this.heading = el("h2");
    this.map = attrs(el("div", "map", this.stage), { role: "img", "aria-label": "The map", tabindex: 0 });
    attrs(this.log, { role: "log", "aria-label": "What just happened", tabindex: 0 });
    const about = el("div", "about", el("h1", "", title), el("p", "", viewer), this.heading, this.score);
    document.body.append(el("main", "", this.map, el("div", "side", about, el("p", "goal", goal), this.result, this.card, this.log), this.controls()));
    addEventListener("keydown", (event) => this.key(event));
    new ResizeObserver(() => this.frame()).observe(this.map, { box: "border-box" });
    this.rest(0);
  }

  controls() {
    const last = this.stops.length - 1;
    const control = (label, keys, run) => Object.assign(el("button", "", label), { title: keys, onclick: run });
    this.toggle = control("Play", "Space", () => (this.playing ? this.pause() : this.play()));
    this.toggle.className = "primary";
    this.zoom = control("Close up", "Z", () => this.switchZoom());
    this.slider = attrs(el("input"), { type: "range", min: 0, max: last, "aria-label": "Timeline" });
    this.slider.oninput = () => this.go(Number(this.slider.value));
    const every = Math.ceil(this.turns.length / 20);
    const marks = this.turns.filter((_, n) => n % every === 0).map((i) => {
      const mark = attrs(control(this.stops[i].turn, "Page Up, Page Down", () => this.go(i)), { "aria-label": `Turn ${this.stops[i].turn}` });
      mark.style.left = `${(100 * i) / (last || 1)}%`;
      return mark;
    });
    const speed = attrs(el("select", "", Object.keys(SPEEDS).map((name) => el("option", "", name))), { "aria-label": "Speed" });
    speed.value = "Normal";
    speed.onchange = () => (this.motion.pace = SPEEDS[speed.value]);
    return el("div", "controls",
      control("Back", "Left arrow", () => this.go(this.at - 1)),
      this.toggle,
      control("Forward", "Right arrow", () => this.step()),
      el("div", "timeline", this.slider, el("div", "turns", marks)),
      speed,
      this.zoom);
  }

  key(event) {
    const run = {
      " ": () => this.toggle.click(),
      ArrowLeft: () => this.go(this.at - 1),
      ArrowRight: () => this.step(),
      PageUp: () => this.go(this.turns.findLast((i) => i < this.at) ?? 0),
      PageDown: () => this.go(this.turns.find((i) => i > this.at) ?? Infinity),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      z: () => this.switchZoom(),
    }[event.key];
    const isTaken = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
    if (!run || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
  }

  // A scene changes the sprites until it ends, so whatever comes next waits for that.
  after(next) {
    this.motion.hurry();
    return (this.showing = this.showing.then(next));
  }

  pause() {
    this.playing = false;
    this.toggle.textContent = "Play";
  }

  go(to) {
    this.pause();
    const at = (this.at = Math.max(0, Math.min(this.stops.length - 1, to)));
    return this.after(() => at === this.at && this.rest(at));
  }

  step() {
    this.pause();
    return this.advance();
  }

  advance() {
    if (this.at === this.stops.length - 1) return this.pause();
    const at = ++this.at;
    return this.after(() => at === this.at && this.animate(at));
  }

  async play() {
    if (this.at === this.stops.length - 1) this.go(0);
    const run = (this.playing = {});
    this.toggle.textContent = "Pause";
    await this.showing;
    while (this.playing === run) await this.advance();
  }

  async animate(at) {
    this.lay(at - 1, this.stops[at].sheet);
    this.slider.value = at;
    this.follow(at);
    await this.motion.play(this.stops[at].motion, () => this.tell(at));
  }

  rest(at) {
    this.lay(at, this.stops[at].sheet);
    this.slider.value = at;
    this.follow(at);
    this.tell(at);
  }

  // Each stop holds only its changes, so the sprites are added up from the start.
  lay(at, number) {
    if (this.sheet !== this.sheets[number]) {
      this.sheet = this.sheets[number];
      this.map.style.background = this.sheet.background;
      this.stage.replaceChildren(el("div", "sheet", picture(`sheet-${number}`), this.motion.el));
      this.motion.setBounds(this.sheet.bounds);
      this.frame();
    }
    const cast = new Map();
    for (const { drop = [], add = [] } of this.stops.slice(0, at + 1).flatMap(({ motion }) => [motion.first ?? {}, motion.last ?? {}])) {
      for (const sprite of drop) cast.delete(String(sprite));
      for (const sprite of add) cast.set(String(sprite), sprite);
    }
    this.motion.setCast([...cast.values()]);
  }

  tell(at) {
    const { heading, score, result, card } = this.stops[at];
    const edged = (node, color) => (color && (node.style.borderColor = color), node);
    this.heading.textContent = heading;
    this.slider.setAttribute("aria-valuetext", heading);
    this.score.replaceChildren(...this.sides.map(({ name, color }, i) => edged(el("span", "", name, " ", el("b", "", score[i])), color)));
    this.result.textContent = result;
    refill(this.card, card ? [card] : [], battle);
    const told = Array.from({ length: Math.min(at, STOPS_IN_LOG) }, (_, back) => at - back);
    const line = ({ text, dice, color }) => edged(el("p", "", dice.map(die), text), color);
    refill(this.log, told, (i) => el("div", "", this.stops[i].events.map(line)));
    this.log.scrollTop = 0;
  }

  switchZoom() {
    this.close = !this.close;
    this.zoom.textContent = this.close ? "Show all" : "Close up";
    this.frame();
  }

  // The whole sheet is drawn, but only the part where the game was played need fit.
  frame() {
    const { bounds: [left, top, right, bottom], area: [x0, y0, x1, y1] } = this.sheet;
    const fit = Math.min(this.map.offsetWidth / (x1 - x0), this.map.offsetHeight / (y1 - y0), 1.5 * CLOSE_UP);
    this.scale = this.close ? Math.max(CLOSE_UP, 1.4 * fit) : fit;
    const px = (length) => `${length * this.scale}px`;
    this.map.classList.toggle("close", this.close);
    Object.assign(this.stage.style, { width: px(x1 - x0), height: px(y1 - y0) });
    Object.assign(this.stage.firstChild.style, { left: px(left - x0), top: px(top - y0), width: px(right - left), height: px(bottom - top) });
    this.map.scrollTo(0, 0);
    this.follow(this.at, "instant");
  }

  follow(at, behavior = this.motion.still ? "instant" : "smooth") {
    if (!this.close) return;
    const places = ({ motion: { slides = [], shots = [], losses = [] } }) => [...slides.map(({ way }) => way.at(-1)), ...shots.flat(), ...losses];
    const [x0, y0, x1, y1] = this.sheet.area;
    const points = this.stops.slice(0, at + 1).map(places).findLast((found) => found.length) ?? [[(x0 + x1) / 2, (y0 + y1) / 2]];
    const [x, y] = [0, 1].map((i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);
    this.map.scrollTo({ left: (x - x0) * this.scale - this.map.clientWidth / 2, top: (y - y0) * this.scale - this.map.clientHeight / 2, behavior });
  }
}

new Replay(JSON.parse(document.getElementById("recording").textContent));
