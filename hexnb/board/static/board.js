// The board: lays out the map and the panels, and keeps them in step with the model.

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SILENT_FOR = 4000;
const COMES_BACK = "Run the notebook again. hexnb.play() offers the games that you last played by clicks.";
const SHORTCUTS = {
  n: ({ label }) => label.startsWith("Next "),
  u: ({ label }) => label === "Undo",
  h: ({ label }) => /^(Hint|Follow hint)$/.test(label),
  e: ({ primary }) => primary,
};

function die([face, forced]) {
  const pips = Array.from({ length: 9 }, (_, i) => el("i", PIPS[face - 1].includes(i) ? "hexnb-pip" : ""));
  const label = `Die: ${face}${forced ? ", forced" : ""}`;
  const node = el("span", forced ? "hexnb-die hexnb-forced" : "hexnb-die", pips);
  return attrs(node, { role: "img", "aria-label": label, title: label });
}

function logLine([kind, text, rule, side, dice], colors = {}) {
  const node = el("div", `hexnb-line hexnb-kind-${kind}`, dice.map(die), text, " ", el("small", "", kind === "edit" ? "" : rule));
  node.style.borderColor = colors[side] ?? "transparent";
  return node;
}

class BoardView {
  constructor(model) {
    this.model = model;
    this.id = Math.random().toString(36).slice(2);
    this.tab = "Log";
    this.press = (key, name, bytes) => (bytes ? this.send({ t: "upload", name }, [bytes]) : this.send({ t: "press", key }));
    this.map = new MapView(model, {
      send: (message) => this.send(message),
      onZoom: () => this.zoomed(),
      onPreview: (blocks) => this.preview(blocks),
      say: (text) => (this.live.textContent = text),
    });
    for (const part of ["track", "words", "buttons", "panel", "peek", "tabs", "page", "notices", "ticker", "dialog", "goal", "tasks", "said"]) {
      this[part] = el("div", `hexnb-${part}`);
    }
    this.live = attrs(el("div", "hexnb-live"), { "aria-live": "polite" });
    attrs(this.panel, { tabindex: 0, role: "group", "aria-label": "Details" });
    attrs(this.page, { tabindex: 0, role: "group", "aria-label": "The open tab" });
    this.timeline = attrs(el("input", "hexnb-timeline"), { type: "range", min: 0, "aria-label": "Timeline" });
    this.timeline.addEventListener("input", () => this.scrub());
    this.bar = el("div", "hexnb-bar", this.words, this.buttons);
    this.root = shell("hexnb-board");
    this.root.classList.toggle("hexnb-small", model.get("_small"));
    attrs(this.said, { role: "status" });
    this.lesson = el("div", "hexnb-lesson", this.goal, this.tasks, this.said);
    this.root.append(
      this.lesson,
      this.track,
      this.bar,
      this.timeline,
      el("div", "hexnb-body",
        el("div", "hexnb-table-top", this.map.el, this.tools(), this.notices, this.ticker, this.dialog),
        el("div", "hexnb-side", el("div", "hexnb-upper", this.panel, this.peek), this.tabs, this.page)),
      this.live,
    );
    this.root.addEventListener("keydown", (event) => this.shortcut(event));
  }

  shortcut(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { dialog } = this.model.get("_overlay");
    const isMeant = dialog && event.key === "Escape" ? ({ label }) => label === "Cancel" : SHORTCUTS[event.key.toLowerCase()];
    const spec = isMeant && (dialog ?? this.model.get("_head")).buttons.find(isMeant);
    if (!spec || event.defaultPrevented) return;
    event.preventDefault();
    this.map.el.focus({ preventScroll: true });
    this.press(spec.key);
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
    const text = `Python is not answering. Is a cell running? If not, the kernel has stopped. ${COMES_BACK}`;
    this.silence ??= setTimeout(() => this.notify("refusal", text), SILENT_FOR);
    this.model.send({ ...message, revision: this.model.get("_revision"), view: this.id }, undefined, buffers);
  }

  // The picture outlives its kernel, and would otherwise look as playable as ever.
  kernelIs(status) {
    if (!["restarting", "autorestarting", "terminating", "dead"].includes(status)) return;
    clearTimeout(this.silence);
    this.orphaned = true;
    this.root.classList.add("hexnb-orphaned");
    this.notify("refusal", `The kernel has stopped or restarted, so this board is only a picture. ${COMES_BACK}`);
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
    const width = camera.size[0];
    if (!width || !this.hosted) return;
    this.fitTrack();
    if (!camera.scale || Math.abs(width / this.width - 1) > 0.2) {
      const { home, focus } = this.model.get("_overlay");
      camera.open(home, this.model.get("_sheet").legible);
      if (focus) camera.reveal(focus[0], focus[1]);
      this.width = width;
      this.drawTabs();
    } else camera.look(camera.x, camera.y);
  }

  drawLesson() {
    const { goal, said, buttons } = this.model.get("_lesson");
    this.lesson.hidden = !goal;
    if (!goal) return;
    this.goal.replaceChildren(el("b", "", "Goal: "), goal);
    refill(this.tasks, buttons.map((spec) => button(spec, this.press)));
    this.said.dataset.tone = said[0];
    this.said.textContent = said[1];
  }

  drawHead() {
    const head = this.model.get("_head");
    const phases = head.phases.map(([title, now]) => attrs(el("span", now ? "hexnb-now" : "", title), { title }));
    const scores = head.score.map(([name, points, color]) => {
      const node = el("span", "hexnb-score", name, " ", el("b", "", points));
      node.style.borderColor = color;
      return node;
    });
    const facts = head.status.map(([text, title]) => attrs(el("span", "hexnb-fact", text), { title }));
    this.track.replaceChildren(el("b", "", head.turn), el("span", "hexnb-phases", phases), ...facts, ...scores);
    this.fitTrack();
    this.words.replaceChildren(el("div", "hexnb-prompt", head.prompt), el("div", "hexnb-hint", head.hint));
    this.timeline.hidden = !head.timeline;
    if (head.timeline && !this.behind) Object.assign(this.timeline, { max: head.timeline.last, value: head.timeline.at });
    this.bar.style.borderColor = head.color;
    this.root.classList.toggle("hexnb-over", head.over);
    const buttons = head.buttons.map((spec) => button(spec, this.press));
    for (const [key, isMeant] of Object.entries(SHORTCUTS)) {
      const node = buttons[head.buttons.findIndex(isMeant)];
      if (node) attrs(node, { "aria-keyshortcuts": key, title: `Key: ${key.toUpperCase()}` });
    }
    refill(this.buttons, buttons, this.map.el);
  }

  // Where the phases' names do not fit, all but this one and the next shrink to dots.
  fitTrack() {
    const phases = this.track.querySelector(".hexnb-phases");
    phases.classList.remove("hexnb-tight");
    phases.classList.toggle("hexnb-tight", phases.scrollWidth > phases.clientWidth);
  }

  drawPanel() {
    refill(this.panel, this.model.get("_panel").map((spec) => block(spec, this.press)), this.map.el);
  }

  preview(blocks) {
    if (blocks === this.previewed) return;
    this.previewed = blocks;
    this.peek.replaceChildren(...(blocks ?? []).map((spec) => block(spec, this.press)));
  }

  drawTabs() {
    const pages = { ...this.model.get("_reference"), ...this.model.get("_tabs") };
    const open = (name) => {
      this.tab = name;
      this.drawTabs();
      if (name !== "Log") this.page.scrollTop = 0;
    };
    const tabs = ["Log", ...Object.keys(pages)].map((key) => button({ key, label: key, chosen: key === this.tab }, open));
    refill(this.tabs, tabs);
    this.root.classList.toggle("hexnb-reading", ["Tables", "Rules"].includes(this.tab));
    if (this.tab !== "Log") return refill(this.page, pages[this.tab].map((spec) => block(spec, this.press)));
    const { lines, more, colors } = this.model.get("_log");
    refill(this.page, [more && button(more, this.press), lines.map((line) => logLine(line, colors))]);
    this.page.scrollTop = this.page.scrollHeight;
  }

  drawNotice() {
    this.notify(...(this.model.get("_overlay").notice ?? []));
  }

  drawOverlay() {
    const { dialog, latest, focus, effect } = this.model.get("_overlay");
    this.drawNotice();
    this.root.dataset.effect = effect;
    const inside = this.root.contains(document.activeElement);
    const buttons = dialog?.buttons.map((spec) => button(spec, this.press));
    const box = dialog && el("div", "", el("p", "", dialog.text), el("div", "hexnb-row", buttons));
    this.dialog.classList.toggle("hexnb-curtain", Boolean(dialog?.curtain));
    refill(this.dialog, [box && attrs(box, { role: "dialog", "aria-label": dialog.text })], this.map.el);
    if (box && inside) buttons[0].focus({ preventScroll: true });

    const revision = this.model.get("_revision");
    if (revision !== this.revision) {
      const rolled = latest.filter(([kind, , , , dice]) => dice.length || ["destroyed", "result"].includes(kind));
      if (rolled.length && this.revision !== undefined) this.ticker.replaceChildren(...rolled.slice(-3).map((line) => logLine(line)));
      this.live.textContent = [...latest.map((line) => line[1]), this.model.get("_head").prompt].join(" ");
      this.revision = revision;
    }
    if (focus && String(focus) !== this.focused && this.map.camera.scale && !this.map.gesture) {
      this.map.camera.reveal(focus[0], focus[1]);
      if (document.activeElement?.matches(":focus-visible") && inside) this.map.at = focus.slice(0, 2);
    }
    this.focused = String(focus);
    this.map.hover(this.map.at);
  }
}

async function render({ model, el: host, signal }) {
  const view = new BoardView(model);
  const follow = {
    _sheet: () => view.map.setSheet(),
    _lesson: () => view.drawLesson(),
    _head: () => view.drawHead(),
    _panel: () => view.drawPanel(),
    _log: () => view.drawTabs(),
    _reference: () => view.drawTabs(),
    _tabs: () => view.drawTabs(),
    _pieces: () => view.map.countUnseen(),
    _spots: () => view.map.hover(view.map.at),
    _overlay: () => view.drawOverlay(),
    _revision: () => view.drawOverlay(),
    _answered: () => view.answered(),
  };
  const observer = new ResizeObserver(() => view.resized());
  const layers = [];
  const receive = (message, buffers) => (message.faces ? addFaces(view.root, message.faces) : view.download(message, buffers));
  model.on("msg:custom", receive);
  const manager = model.widget_manager;
  const statusChanged = manager.kernel?.statusChanged;
  const watchKernel = (_, status) => view.kernelIs(status);
  statusChanged?.connect(watchKernel);
  signal.addEventListener("abort", () => {
    for (const [name, handler] of Object.entries(follow)) model.off(`change:${name}`, handler);
    for (const timer of [view.silence, view.settling]) clearTimeout(timer);
    model.off("msg:custom", receive);
    statusChanged?.disconnect(watchKernel);
    observer.disconnect();
    layers.forEach((layer) => layer.remove());
    if (!view.orphaned) model.send({ t: "gone", view: view.id });
  });
  // Tests and scripts find a hex on the screen through this.
  view.root.hexnb = view;
  host.append(view.root);
  for (const [name, handler] of Object.entries(follow)) {
    model.on(`change:${name}`, handler);
    handler();
  }
  for (const reference of model.get("_canvases")) {
    const layer = await manager.create_view(await manager.get_model(reference.replace("IPY_MODEL_", "")));
    view.map.sketch.before(layer.el);
    layers.push(layer);
  }
  view.hosted = true;
  observer.observe(view.map.el);
}

export default { render };
