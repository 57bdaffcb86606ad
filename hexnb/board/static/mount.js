// Ties a board's view to its widget model, and hosts the canvases.

const NO_CANVASES =
  "This front end cannot host the board's ipycanvas layers, so the picture takes no clicks. " +
  "To play, use JupyterLab, Notebook 7 or Voila.";

// Each job, with the parts of the board that call for it. The log's is last, since it measures.
const JOBS = [
  [(view) => view.drawLesson(), "lesson"],
  [(view) => view.drawHead(), "head"],
  [(view) => view.drawChances(), "chances", "graph", "head"],
  [(view) => view.drawPanel(), "panel"],
  [(view) => view.drawPast(), "past"],
  [(view) => view.drawReport(), "report"],
  [(view) => view.overview.setPieces(), "pieces", "sheet"],
  [(view) => view.announce(), "revision"],
  [(view) => view.drawDialog(), "overlay", "result"],
  [(view) => view.drawOverlay(), "overlay"],
  [(view) => view.map.hover(view.map.at), "spots", "pieces", "overlay", "answered"],
  [(view) => view.drawTabs(), "log", "reference", "tabs", "report"],
];

// The picture stands in until Python answers, which in a stored notebook is never.
function showStill(model, host, signal) {
  const picture = attrs(el("img"), { alt: "The position on the board" });
  const draw = () => {
    picture.hidden = !model.get("_still");
    if (!picture.hidden) picture.src = `data:image/png;base64,${model.get("_still")}`;
  };
  model.on("change:_still", draw);
  signal.addEventListener("abort", () => model.off("change:_still", draw));
  draw();
  return host.appendChild(el("div", "hexnb hexnb-still", picture));
}

async function createCanvases(model) {
  const manager = model.widget_manager;
  const create = async (reference) => manager.create_view(await manager.get_model(reference.replace("IPY_MODEL_", "")));
  return Promise.all(model.get("_canvases").map(create));
}

async function render({ model, el: host, signal }) {
  const still = showStill(model, host, signal);
  const layers = await createCanvases(model).catch(console.warn);
  if (!layers) {
    still.append(el("p", "hexnb-note", NO_CANVASES));
    return model.send({ t: "unhosted" });
  }
  const removeLayers = () => layers.forEach((layer) => layer.remove());
  if (signal.aborted) return removeLayers();
  const parts = { small: model.get("_small"), remote: model.get("_is_remote") };
  const undrawn = new Set();
  const drawParts = () => {
    view.drawing = clearTimeout(view.drawing);
    // While a show plays, the panels would give its end away.
    if (view.shows.holding) return view.holdPanels();
    for (const [job, ...names] of JOBS) if (names.some((name) => undrawn.has(name))) job(view);
    undrawn.clear();
  };
  const catchUp = () => {
    for (const name in parts) undrawn.add(name);
    drawParts();
  };
  const view = new BoardView({ send: (...message) => model.send(...message), get: (name) => parts[name], catchUp, manager: model.widget_manager });
  view.map.sketch.before(...layers.map((layer) => layer.el));
  const observer = new ResizeObserver(() => view.resized());
  const draw = (news) => {
    // An item that a list already had comes as its old number. Other views get the same message.
    const whole = (items, old) => items.map((item) => (typeof item === "number" ? old[item] : item));
    const pieces = news.pieces && { pieces: whole(news.pieces, parts.pieces) };
    const log = news.log && { log: { ...news.log, lines: whole(news.log.lines, parts.log?.lines) } };
    Object.assign(parts, news, pieces, log);
    if ("sheet" in news) view.setSheet();
    for (const name in news) undrawn.add(name);
    if ("answered" in news) {
      drawParts();
      view.answered();
    } else view.drawing ??= setTimeout(drawParts, 40); // A cell can play hundreds of steps a second.
    view.callForMore();
  };
  const receive = (message, buffers) => {
    if (message.faces) addFaces(view.root, message.faces);
    if (message.show && view.hosted) view.shows.add(message.show);
    if (message.name) view.download(message, buffers);
    if (message.parts && view.hosted && !message.view) draw(message.parts);
    else if (message.parts && message.view === view.id) {
      still.replaceWith(view.root);
      draw(message.parts);
      view.hosted = true;
      if (model.get("_fills_window")) fillWindow(view.root, true);
      observer.observe(view.map.el);
    }
  };
  model.on("msg:custom", receive);
  const statusChanged = model.widget_manager.kernel?.statusChanged;
  const watchKernel = (_, status) => view.hosted && view.kernelIs(status);
  statusChanged?.connect(watchKernel);
  signal.addEventListener("abort", () => {
    for (const timer of [view.silence, view.settling, view.calling, view.drawing, view.overview.copying]) clearTimeout(timer);
    fillWindow(view.root, false);
    model.off("msg:custom", receive);
    statusChanged?.disconnect(watchKernel);
    observer.disconnect();
    removeLayers();
    if (!view.orphaned) model.send({ t: "gone", view: view.id });
  });
  // Tests and scripts find a hex on the screen through this.
  view.root.hexnb = view;
  model.send({ t: "hello", view: view.id });
  keepThroughReload(model.widget_manager);
}

export default { render };
