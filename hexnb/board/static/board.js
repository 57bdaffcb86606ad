// The board: lays out the map and the panels, and draws each from its part of the model.

const SILENT_FOR = 4000;
const NARROW = 640;
const COMES_BACK = "Every move so far is saved: press Play in start.ipynb, or run the launcher's cell, and pick this game under Continue.";
const RUN_AGAIN = "Run the notebook again.";
const HISTORY = [{ role: "undo", label: "Undo" }, { role: "redo", label: "Redo" }];
const hasRole = (wanted) => ({ role }) => role === wanted;
const SHORTCUTS = { n: hasRole("next"), u: hasRole("undo"), h: hasRole("hint"), e: ({ primary, role }) => primary || role === "main" };

class BoardView {
  constructor(model) {
    this.model = model;
    this.id = Math.random().toString(36).slice(2);
    this.tab = "Log";
    this.press = ({ key, role, typed }, name, bytes) => {
      if (typed !== undefined) return this.send({ t: "type", key, text: typed });
      this.send(bytes ? { t: "upload", name } : { t: "press", key }, bytes ? [bytes] : []);
      this.seeking = role === "next" || role === "hint";
    };
    this.button = (spec) => button(spec, this.press);
    this.block = (spec) => block(spec, this.press);
    this.line = (spec) => logLine(spec, this);
    this.map = new MapView(model, {
      // A click on a picture of the past only brings the present.
      send: (message) => (this.shows.holding ? this.skip() : this.send(message)),
      onZoom: () => this.zoomed(),
      onLook: () => this.overview.follow(),
      onHover: (blocks) => this.hovered(blocks),
      say: (text) => (this.live.textContent = text),
    });
    this.overview = new Overview(model, this.map.camera);
    this.shows = new Shows(this.map, this);
    this.map.stage.append(this.shows.motion.el);
    for (const part of "track prompt hint buttons notices question history past viewer panel peek report telling tabs page dialog aim goal tasks said turns chances graph".split(" ")) {
      this[part] = el("div", `hexnb-${part}`);
    }
    this.live = attrs(el("div", "hexnb-live"), { "aria-live": "polite" });
    attrs(this.panel, { tabindex: 0, role: "group", "aria-label": "Details" });
    attrs(this.report, { tabindex: 0, role: "group", "aria-label": "What happened" });
    attrs(this.page, { tabindex: 0, role: "group", "aria-label": "The open tab" });
    attrs(this.said, { role: "status" });
    this.timeline = attrs(el("input"), { type: "range", min: 0, "aria-label": "Timeline" });
    this.timeline.addEventListener("input", () => this.scrub());
    this.ruler = el("div", "hexnb-timeline", this.graph, this.timeline, this.turns);
    this.corner = button({ key: "window", label: "" }, () => fillWindow(this.root, !this.root.popover));
    this.bar = el("div", "hexnb-bar", this.prompt, this.buttons, el("div", "hexnb-words", this.notices, this.hint, this.map.caption), this.question);
    this.lesson = el("div", "hexnb-lesson", this.goal, this.tasks, this.said);
    this.root = shell("hexnb-board");
    this.root.classList.toggle("hexnb-small", model.get("small"));
    this.root.append(
      this.lesson,
      el("div", "hexnb-top", this.track, this.corner),
      this.bar,
      el("div", "hexnb-body",
        el("div", "hexnb-main", el("div", "hexnb-table-top", this.map.el), this.chances, this.ruler, this.foot(), this.dialog),
        el("div", "hexnb-side",
          el("div", "hexnb-glance", this.overview.el, el("div", "", this.aim, this.overview.unseen)),
          el("div", "hexnb-details", this.telling, this.peek, el("div", "hexnb-upper", this.panel), this.report),
          this.page, this.tabs)),
      this.live,
    );
    this.root.addEventListener("keydown", (event) => this.shortcut(event));
    // A counter in the panel can be dragged onto the map.
    this.panel.addEventListener("pointerdown", (event) => {
      const key = event.target.closest("button")?.dataset.carry;
      this.map.carried = key && { key };
    });
    // The browser's own drag, of some selected text, would take the pointer away.
    this.root.addEventListener("dragstart", (event) => event.preventDefault());
  }

  shortcut(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest(".hexnb-typed, select")) return;
    const { dialog } = this.model.get("overlay");
    const isMeant = dialog && event.key === "Escape" ? hasRole("cancel") : SHORTCUTS[event.key.toLowerCase()];
    if (isMeant && this.shows.holding) return this.skip();
    const spec = isMeant && (dialog ?? this.model.get("head")).buttons.find(isMeant);
    if (!spec || event.defaultPrevented) return;
    event.preventDefault();
    this.map.el.focus({ preventScroll: true });
    this.press(spec);
  }

  // The strip under the map.
  foot() {
    const camera = this.map.camera;
    const tool = (label, title, run) => attrs(button({ key: title, label }, run), { title, "aria-label": title });
    const fill = () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen());
    return el("div", "hexnb-foot",
      el("div", "hexnb-tools",
        tool("+", "Zoom in", () => camera.zoom(1.3)),
        tool("\u2212", "Zoom out", () => camera.zoom(1 / 1.3)),
        tool("Fit", "Fit the whole map", () => camera.fit()),
        tool("Full", "Full screen", fill)),
      this.history, this.viewer, this.past, el("label", "hexnb-speed", el("span", "", "Speed"), this.shows.speed));
  }

  send(message, buffers = []) {
    if (this.orphaned) return;
    this.shows.end();
    this.seeking = false;
    const text = this.model.get("remote") ? "The host is slow to answer." : `Python is not answering. Is a cell running? If not, the kernel has stopped. ${this.wayBack()}`;
    this.silence ??= setTimeout(() => this.notify("refusal", text), SILENT_FOR);
    this.model.send({ ...message, revision: this.model.get("revision"), view: this.id }, undefined, buffers);
  }

  point(path) {
    return this.map.point(path);
  }

  visit(path) {
    const end = this.point(path).at(-1);
    if (end) this.map.camera.reveal(...end, 3);
  }

  cite(rule) {
    this.send({ t: "cite", rule });
  }

  // Tells one scene of a show, and gives what to do when its shots land.
  tell({ track, prompt, panel = [], lines, effect = "" }) {
    this.root.classList.add("hexnb-showing");
    this.root.dataset.effect = effect;
    this.drawTrack(track);
    this.prompt.textContent = prompt;
    this.hint.textContent = "";
    this.notify();
    for (const part of [this.dialog, this.question]) part.replaceChildren();
    this.holdPanels();
    const fought = panel.some((spec) => spec.is === "battle");
    this.telling.replaceChildren(...panel.map((spec) => this.block({ ...spec, result: null })));
    const land = () => this.telling.replaceChildren(...panel.map(this.block), ...lines.map(this.line));
    return fought ? land : land();
  }

  // The panels wait from when a show is queued, which can be before its first scene is told.
  holdPanels() {
    this.panelsHeld = true;
    const pause = this.model.get("head").buttons.filter(hasRole("pause"));
    const skip = { key: "skip", label: "Skip", role: "skip", primary: true };
    refill(this.buttons, [...pause, skip], (spec) => button(spec, spec === skip ? () => this.skip() : this.press), this.map.el);
  }

  skip() {
    const hurry = this.model.get("head").buttons.find(hasRole("skip"));
    if (hurry) this.press(hurry);
    else this.shows.end();
  }

  shown() {
    if (this.panelsHeld) {
      this.panelsHeld = false;
      this.root.classList.remove("hexnb-showing");
      this.telling.replaceChildren();
      this.rallied = null;
      this.model.catchUp();
    }
    this.callForMore();
  }

  // Computers among themselves, and a replay, go on only once all so far has been seen.
  callForMore() {
    clearTimeout(this.calling);
    if (!this.model.get("overlay").goes_on || this.shows.playing) return;
    const at = this.model.get("revision");
    this.calling = setTimeout(() => this.orphaned || this.model.send({ t: "shown", at }), 350);
  }

  wayBack() {
    return this.model.get("head").autosaved ? COMES_BACK : RUN_AGAIN;
  }

  // The picture outlives its kernel, and would otherwise look as playable as ever.
  kernelIs(status) {
    if (!KERNEL_GONE.includes(status)) return;
    clearTimeout(this.silence);
    this.shows.end();
    this.orphaned = true;
    fillWindow(this.root, false);
    this.root.classList.add("hexnb-orphaned");
    this.notify("refusal", `The kernel has stopped or restarted, so this board is only a picture. ${this.wayBack()}`);
  }

  // A refusal ends with its rule, in brackets.
  notify(tone, text) {
    const [, words, rules] = /^([^]*?)(?:\[([^[\]]+)\])?$/.exec(text ?? "");
    const notice = el("div", `hexnb-notice hexnb-${tone}`, words, rules && ["[", citations(rules, this), "]"]);
    this.notices.replaceChildren(...(text ? [attrs(notice, { role: "alert", tabindex: 0 })] : []));
  }

  answered() {
    clearTimeout(this.silence);
    this.silence = null;
    if (!this.shows.holding) this.drawNotice();
    if (this.behind) this.scrub();
  }

  // One request at a time, so that a fast drag does not queue up every step that it crosses.
  scrub() {
    this.behind = Boolean(this.silence);
    if (!this.behind) this.send({ t: "scrub", to: Number(this.timeline.value) });
  }

  download({ name, view }, [bytes]) {
    if (view === this.id) saveAs(name, bytes);
  }

  // CSS stretches the old picture at once; Python repaints it sharp when the zooming stops.
  zoomed() {
    const tell = (t) => this.model.send({ t, view: this.id, scale: this.map.camera.scale * devicePixelRatio });
    clearTimeout(this.settling);
    if (this.ready) this.settling = setTimeout(() => tell("zoom"), 180);
    else tell("ready");
    this.ready = true;
  }

  resized() {
    const { camera } = this.map;
    const { clientWidth, clientHeight } = this.root;
    if (!clientWidth || !this.hosted) return;
    this.root.dataset.layout = clientWidth < NARROW ? "narrow" : clientWidth < clientHeight ? "tall" : "wide";
    this.corner.textContent = this.root.popover ? "Notebook" : "Enlarge";
    const [width] = camera.measure();
    this.fitTrack();
    if (!camera.scale || Math.abs(width / this.width - 1) > 0.2) {
      this.frame();
      this.width = width;
      this.drawTabs();
    } else camera.look(camera.x, camera.y);
  }

  frame() {
    const { home, legible, focus, rally } = this.model.get("overlay");
    this.map.camera.open(home, legible);
    const atHome = this.model.get("pieces").filter(({ x, y }) => x > home[0] && y > home[1] && x < home[2] && y < home[3]);
    this.map.camera.gather(rally?.points ?? atHome.map(({ x, y }) => [x, y]));
    if (focus) this.map.camera.reveal(focus.x, focus.y);
    this.framed = { legible, scale: this.map.camera.scale };
  }

  setSheet() {
    this.map.setSheet();
    this.shows.end();
    this.shows.motion.setBounds(this.map.camera.bounds);
    this.overview.setSheet();
    this.overview.copyTerrain(this.map.stage.querySelector("canvas"));
  }

  drawLesson() {
    const { goal, said, buttons } = this.model.get("lesson");
    this.lesson.hidden = !goal;
    this.root.classList.toggle("hexnb-exercise", Boolean(goal));
    this.root.classList.toggle("hexnb-solved", said?.tone === "solved");
    if (!goal) return;
    const leave = (spec) => (fillWindow(this.root, false), spec.way && scrollToExercise(this.root, spec.way));
    const build = (spec) => (spec.link ? leadsTo(button(spec, leave), spec.link, this.model.manager) : spec.way ? button(spec, leave) : this.button(spec));
    this.goal.replaceChildren(el("b", "", "Goal: "), goal);
    refill(this.tasks, buttons, build, this.map.el);
    this.said.dataset.tone = said.tone;
    this.said.textContent = said.text;
  }

  drawHead() {
    const head = this.model.get("head");
    this.drawTrack(head);
    refill(this.aim, head.goal ? [head.goal] : [], (goal) => el("span", "", el("b", "", "Goal: "), goal));
    for (const part of ["prompt", "hint", "viewer"]) if (this[part].textContent !== head[part]) this[part].textContent = head[part];
    this.drawTimeline(head.timeline);
    this.root.classList.toggle("hexnb-over", head.over);
    // The editor is opened from a tab, and needs the room that it takes.
    if (head.editing && !this.root.classList.contains("hexnb-editing")) (this.tab = "Log"), this.drawTabs();
    this.root.classList.toggle("hexnb-editing", head.editing);
    const keyed = head.buttons.map((spec) => [spec, Object.keys(SHORTCUTS).find((key) => head.buttons.find(SHORTCUTS[key]) === spec)]);
    const build = ([spec, key]) => attrs(this.button(spec), key ? { "aria-keyshortcuts": key, title: `Key: ${key.toUpperCase()}` } : {});
    refill(this.buttons, keyed.filter(([spec]) => !HISTORY.some(hasRole(spec.role))), build, this.map.el);
    // Undo and Redo never move, so that a second click does not land on something else.
    const history = HISTORY.map((idle) => keyed.find(([spec]) => spec.role === idle.role) ?? [{ ...idle, key: idle.role, disabled: true }]);
    refill(this.history, history.every(([spec]) => spec.disabled) ? [] : history, build, this.map.el);
  }

  drawTimeline(timeline) {
    this.ruler.hidden = !timeline;
    this.root.classList.toggle("hexnb-replaying", Boolean(timeline));
    if (!timeline) return;
    const { last, at, turns } = timeline;
    if (!this.behind) Object.assign(this.timeline, { max: last, value: at });
    const marks = turns.filter((_, i) => i % Math.ceil(turns.length / 20) === 0).map(([stop, turn]) => ({ key: `turn-${turn}`, label: turn, stop, last }));
    refill(this.turns, marks, (mark) => {
      const node = attrs(button(mark, () => this.send({ t: "scrub", to: mark.stop })), { "aria-label": `Turn ${mark.label}` });
      node.style.left = `${(100 * mark.stop) / (last || 1)}%`;
      return node;
    });
  }

  drawChances() {
    const [chances, graph] = [this.model.get("chances"), this.model.get("graph")];
    refill(this.chances, chances ? [chances] : [], chanceBar);
    refill(this.graph, graph ? [graph] : [], (spec) => chanceGraph(spec, (to) => this.send({ t: "scrub", to })), this.map.el);
    this.graph.firstChild?.point(this.model.get("head").timeline.at);
  }

  drawTrack({ turn, phases, score, status, color }) {
    const source = JSON.stringify([turn, phases, score, status, color]);
    if (source === this.tracked) return;
    this.tracked = source;
    const steps = phases.map(({ title, now }) => attrs(el("span", now ? "hexnb-now" : "", title), { title }));
    const scores = score.map(({ name, points, color, ahead, who, is }) => {
      const node = el("span", ahead ? "hexnb-score hexnb-ahead" : "hexnb-score", presence(is), name, who && el("bdi", "hexnb-person", who), " ", el("b", "", points), ahead && el("small", "", "ahead"));
      node.style.borderColor = color;
      return node;
    });
    const facts = status.map(({ text, tip }) => attrs(el("span", "hexnb-fact", text), { title: tip }));
    this.track.replaceChildren(el("b", "", turn), el("span", "hexnb-phases", steps), ...facts, el("span", "hexnb-scores", scores));
    this.bar.style.setProperty("--side", color);
    this.fitTrack();
  }

  // Where the phases' names do not fit, all but this one and the next shrink to dots.
  fitTrack() {
    const phases = this.track.querySelector(".hexnb-phases");
    phases.classList.remove("hexnb-tight");
    phases.classList.toggle("hexnb-tight", phases.scrollWidth > phases.clientWidth);
  }

  drawPanel() {
    refill(this.panel, this.model.get("panel"), this.block, this.map.el);
  }

  drawPast() {
    refill(this.past, this.model.get("past"), this.button, this.map.el);
  }

  drawReport() {
    const report = this.model.get("report");
    const build = ({ title, blocks, lines, close }) =>
      el("div", "", el("div", "hexnb-report-head", el("b", "", title), this.button(close)), blocks.map(this.block), lines.map(this.line));
    refill(this.report, report ? [report] : [], build, this.map.el);
  }

  hovered(blocks) {
    if (blocks === this.previewed) return;
    this.previewed = blocks;
    this.peek.replaceChildren(...(blocks ?? []).map(this.block));
  }

  drawTabs() {
    const pages = { ...this.model.get("reference"), ...this.model.get("tabs") };
    const open = ({ key: name }) => {
      this.tab = name;
      this.drawTabs();
      if (name !== "Log") this.page.scrollTop = 0;
      if (this.root.dataset.layout === "narrow") this.page.parentNode.scrollTop = this.page.parentNode.scrollHeight;
    };
    const tabs = ["Log", ...Object.keys(pages)].map((key) => ({ key, label: key, chosen: key === this.tab }));
    refill(this.tabs, tabs, (spec) => button(spec, open));
    this.root.classList.toggle("hexnb-reading", ["Tables", "Rules", "More"].includes(this.tab));
    this.root.classList.toggle("hexnb-opening", this.tab === "Log" && Boolean(this.model.get("report")?.opening));
    if (this.tab !== "Log") return refill(this.page, pages[this.tab], this.block);
    fillLog(this.page, this.model.get("log"), this);
  }

  drawNotice() {
    const { notice } = this.model.get("overlay");
    this.notify(notice?.tone, notice?.text);
  }

  announce() {
    this.live.textContent = [...this.model.get("latest"), this.model.get("head").prompt].join(" ");
  }

  // A question goes in the bar. Only the curtain and the result lie over the map, when nobody can act.
  drawDialog() {
    const [{ dialog }, result] = [this.model.get("overlay"), this.model.get("result")];
    const inside = this.root.contains(document.activeElement);
    const ask = ({ text, buttons }) =>
      attrs(el("div", "", el("p", "", text), el("div", "hexnb-row", buttons.map(this.button))), { role: "dialog", "aria-label": text });
    const cover = dialog?.curtain ? dialog : result;
    this.dialog.classList.toggle("hexnb-curtain", Boolean(dialog?.curtain));
    refill(this.dialog, cover ? [cover] : [], cover === result ? (spec) => resultScreen(spec, this.press) : ask, this.map.el);
    refill(this.question, dialog && !dialog.curtain ? [dialog] : [], ask, this.map.el);
    // The result's first button is Rematch, which a key still held for the last move must not press.
    const first = this.root.querySelector("[role=dialog]");
    if (inside && first && !first.contains(document.activeElement)) (dialog ? first.querySelector("button") : first).focus({ preventScroll: true });
  }

  drawOverlay() {
    const { focus, effect, legible, rally } = this.model.get("overlay");
    const inside = this.root.contains(document.activeElement);
    this.drawNotice();
    if (this.root.dataset.effect !== effect) this.root.dataset.effect = effect;
    // A game may want a closer view once it is set up. A zoom of the player's own is kept.
    if (this.framed?.scale === this.map.camera.scale && this.framed.legible !== legible) this.frame();
    const free = this.map.camera.scale && !this.map.gesture;
    if (rally && rally.for !== this.rallied && free) this.map.camera.gather(rally.points);
    this.rallied = rally?.for ?? this.rallied;
    if (focus && JSON.stringify(focus) !== this.focused && free) {
      // A counter found by a button needs room for its moves. Otherwise the map keeps as still as it can.
      this.map.camera.reveal(focus.x, focus.y, this.seeking ? 3.5 : undefined);
      if (document.activeElement?.matches(":focus-visible") && inside) this.map.at = [focus.x, focus.y];
    }
    this.focused = JSON.stringify(focus);
  }
}
