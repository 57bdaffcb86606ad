// The board: lays out the map and the panels, and draws each from its part of the model.

const SILENT_FOR = 4000;
const NOTICE_DEPTH = 90;
const COMES_BACK = "Every move so far is saved: run the launcher's cell (start.ipynb), and pick this game under Continue.";
const RUN_AGAIN = "Run the notebook again.";
const HISTORY = [{ role: "undo", label: "Undo" }, { role: "redo", label: "Redo" }];
const hasRole = (wanted) => ({ role }) => role === wanted;
const SHORTCUTS = { n: hasRole("next"), u: hasRole("undo"), h: hasRole("hint"), e: ({ primary }) => primary };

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
    this.map = new MapView(model, {
      send: (message) => this.send(message),
      onZoom: () => this.zoomed(),
      onHover: (blocks) => this.hovered(blocks),
      say: (text) => (this.live.textContent = text),
    });
    for (const part of ["track", "words", "buttons", "history", "viewer", "panel", "peek", "tabs", "page", "notices", "ticker", "dialog", "goal", "tasks", "said"]) {
      this[part] = el("div", `hexnb-${part}`);
    }
    this.live = attrs(el("div", "hexnb-live"), { "aria-live": "polite" });
    attrs(this.panel, { tabindex: 0, role: "group", "aria-label": "Details" });
    attrs(this.page, { tabindex: 0, role: "group", "aria-label": "The open tab" });
    this.timeline = attrs(el("input", "hexnb-timeline"), { type: "range", min: 0, "aria-label": "Timeline" });
    this.timeline.addEventListener("input", () => this.scrub());
    this.bar = el("div", "hexnb-bar", this.words, this.buttons);
    this.root = shell("hexnb-board");
    this.root.classList.toggle("hexnb-small", model.get("small"));
    attrs(this.said, { role: "status" });
    this.lesson = el("div", "hexnb-lesson", this.goal, this.tasks, this.said);
    this.root.append(
      this.lesson,
      this.track,
      this.bar,
      this.timeline,
      el("div", "hexnb-body",
        el("div", "hexnb-table-top", this.map.el, this.tools(), this.history, this.viewer, this.notices, this.ticker, this.dialog),
        el("div", "hexnb-side", el("div", "hexnb-upper", this.panel, this.peek), this.page, this.tabs)),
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
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest(".hexnb-typed")) return;
    const { dialog } = this.model.get("overlay");
    const isMeant = dialog && event.key === "Escape" ? hasRole("cancel") : SHORTCUTS[event.key.toLowerCase()];
    const spec = isMeant && (dialog ?? this.model.get("head")).buttons.find(isMeant);
    if (!spec || event.defaultPrevented) return;
    event.preventDefault();
    this.map.el.focus({ preventScroll: true });
    this.press(spec);
  }

  tools() {
    const camera = this.map.camera;
    const tool = (label, title, run) => attrs(button({ key: title, label }, run), { title, "aria-label": title });
    const fill = () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen());
    return el("div", "hexnb-tools",
      tool("+", "Zoom in", () => camera.zoom(1.3)),
      tool("\u2212", "Zoom out", () => camera.zoom(1 / 1.3)),
      tool("Fit", "Fit the whole map", () => camera.fit()),
      tool("Full", "Full screen", fill),
      this.map.unseen);
  }

  send(message, buffers = []) {
    if (this.orphaned) return;
    this.ticker.replaceChildren();
    this.seeking = false;
    const text = `Python is not answering. Is a cell running? If not, the kernel has stopped. ${this.wayBack()}`;
    // ipykernel 7.0 can leave a message unread until another arrives.
    setTimeout(() => this.silence && !this.orphaned && this.model.send({ t: "nudge" }), SILENT_FOR / 2);
    this.silence ??= setTimeout(() => this.notify("refusal", text), SILENT_FOR);
    this.model.send({ ...message, revision: this.model.get("revision"), view: this.id }, undefined, buffers);
  }

  wayBack() {
    return this.model.get("head").autosaved ? COMES_BACK : RUN_AGAIN;
  }

  // The picture outlives its kernel, and would otherwise look as playable as ever.
  kernelIs(status) {
    if (!["restarting", "autorestarting", "terminating", "dead"].includes(status)) return;
    clearTimeout(this.silence);
    this.orphaned = true;
    this.root.classList.add("hexnb-orphaned");
    this.notify("refusal", `The kernel has stopped or restarted, so this board is only a picture. ${this.wayBack()}`);
  }

  notify(tone, text) {
    this.notices.replaceChildren(...(text ? [attrs(el("div", `hexnb-notice hexnb-${tone}`, text), { role: "alert" })] : []));
  }

  answered() {
    clearTimeout(this.silence);
    this.silence = null;
    this.drawNotice();
    if (this.behind) this.scrub();
  }

  // One request at a time, so that a fast drag does not queue up every step that it crosses.
  scrub() {
    this.behind = Boolean(this.silence);
    if (!this.behind) this.send({ t: "scrub", to: Number(this.timeline.value) });
  }

  download({ name, view }, [bytes]) {
    if (view !== this.id) return;
    const href = URL.createObjectURL(new Blob([bytes]));
    attrs(el("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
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
    const camera = this.map.camera;
    const [width] = camera.measure();
    if (!width || !this.hosted) return;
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
    if (rally) this.map.camera.gather(rally.points);
    if (focus) this.map.camera.reveal(focus.x, focus.y);
    this.framed = { legible, scale: this.map.camera.scale };
  }

  drawLesson() {
    const { goal, said, buttons } = this.model.get("lesson");
    this.lesson.hidden = !goal;
    if (!goal) return;
    this.goal.replaceChildren(el("b", "", "Goal: "), goal);
    refill(this.tasks, buttons, this.button);
    this.said.dataset.tone = said.tone;
    this.said.textContent = said.text;
  }

  drawHead() {
    const head = this.model.get("head");
    this.drawTrack(head);
    refill(this.words, [["prompt", head.prompt], ["hint", head.hint]], ([part, text]) => el("div", `hexnb-${part}`, text));
    this.timeline.hidden = !head.timeline;
    if (head.timeline && !this.behind) Object.assign(this.timeline, { max: head.timeline.last, value: head.timeline.at });
    this.bar.style.borderColor = head.color;
    this.root.classList.toggle("hexnb-over", head.over);
    this.root.classList.toggle("hexnb-editing", head.editing);
    const keyed = head.buttons.map((spec) => [spec, Object.keys(SHORTCUTS).find((key) => head.buttons.find(SHORTCUTS[key]) === spec)]);
    const build = ([spec, key]) => attrs(this.button(spec), key ? { "aria-keyshortcuts": key, title: `Key: ${key.toUpperCase()}` } : {});
    refill(this.buttons, keyed.filter(([spec]) => !HISTORY.some(hasRole(spec.role))), build, this.map.el);
    // Undo and Redo never move, so that a second click does not land on something else.
    const history = HISTORY.map((idle) => keyed.find(([spec]) => spec.role === idle.role) ?? [{ ...idle, key: idle.role, disabled: true }]);
    refill(this.history, history.every(([spec]) => spec.disabled) ? [] : history, build, this.map.el);
  }

  drawTrack({ turn, viewer, phases, score, status }) {
    const source = JSON.stringify([turn, viewer, phases, score, status]);
    if (source === this.tracked) return;
    this.tracked = source;
    const steps = phases.map(({ title, now }) => attrs(el("span", now ? "hexnb-now" : "", title), { title }));
    const scores = score.map(({ name, points, color }) => {
      const node = el("span", "hexnb-score", name, " ", el("b", "", points));
      node.style.borderColor = color;
      return node;
    });
    const facts = status.map(({ text, tip }) => attrs(el("span", "hexnb-fact", text), { title: tip }));
    this.track.replaceChildren(el("b", "", turn), el("span", "hexnb-phases", steps), ...facts, ...scores);
    this.viewer.textContent = viewer;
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

  hovered(blocks) {
    this.dodge();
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
    };
    const tabs = ["Log", ...Object.keys(pages)].map((key) => ({ key, label: key, chosen: key === this.tab }));
    refill(this.tabs, tabs, (spec) => button(spec, open));
    this.root.classList.toggle("hexnb-reading", ["Tables", "Rules", "More"].includes(this.tab));
    if (this.tab !== "Log") return refill(this.page, pages[this.tab], this.block);
    const { lines, more } = this.model.get("log");
    const specs = [...(more ? [more] : []), ...lines];
    refill(this.page, specs, (spec) => (spec === more ? this.button(more) : logLine(spec)));
    this.page.scrollTop = this.page.scrollHeight;
  }

  drawNotice() {
    const { notice } = this.model.get("overlay");
    this.notify(notice?.tone, notice?.text);
  }

  // A notice must not cover the hex that it is about, or the one under the pointer.
  dodge() {
    const { focus } = this.model.get("overlay");
    const points = [this.map.at, focus && [focus.x, focus.y]].filter(Boolean);
    const high = points.some((point) => this.map.camera.toScreen(...point)[1] < NOTICE_DEPTH + this.map.camera.scale);
    this.notices.classList.toggle("hexnb-low", high);
  }

  announce() {
    const latest = this.model.get("latest");
    const rolled = latest.filter(({ kind, dice }) => dice || kind === "destroyed");
    if (rolled.length && this.hosted) this.ticker.replaceChildren(...rolled.slice(this.model.get("overlay").notice ? -1 : -3).map((line) => logLine({ ...line, color: undefined })));
    this.live.textContent = [...latest.map((line) => line.text), this.model.get("head").prompt].join(" ");
  }

  drawOverlay() {
    const { dialog, focus, effect, legible, rally } = this.model.get("overlay");
    this.drawNotice();
    if (this.root.dataset.effect !== effect) this.root.dataset.effect = effect;
    const inside = this.root.contains(document.activeElement);
    const build = ({ text, buttons }) =>
      attrs(el("div", "", el("p", "", text), el("div", "hexnb-row", buttons.map(this.button))), { role: "dialog", "aria-label": text });
    this.dialog.classList.toggle("hexnb-curtain", Boolean(dialog?.curtain));
    refill(this.dialog, dialog ? [dialog] : [], build, this.map.el);
    if (inside) this.dialog.querySelector("button")?.focus({ preventScroll: true });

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
    this.dodge();
  }
}
