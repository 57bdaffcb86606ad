// Ties a board's view to its widget model, and hosts the canvases.

const NO_CANVASES =
  "This front end cannot host the board's ipycanvas layers, so the picture takes no clicks. " +
  "To play, use JupyterLab, Notebook 7 or Voila.";

// Each job, with the parts of the board that call for it. The log's is last, since it measures.
const JOBS = [
  [(view) => view.map.setSheet(), "sheet"],
  [(view) => view.drawLesson(), "lesson"],
  [(view) => view.drawHead(), "head"],
  [(view) => view.drawPanel(), "panel"],
  [(view) => view.map.countUnseen(), "pieces"],
  [(view) => view.announce(), "revision"],
  [(view) => view.drawOverlay(), "overlay"],
  [(view) => view.map.hover(view.map.at), "spots", "pieces", "overlay", "answered"],
  [(view) => view.drawTabs(), "log", "reference", "tabs"],
  [(view) => view.answered(), "answered"],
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
  const parts = { small: model.get("_small") };
  const view = new BoardView({ send: (...message) => model.send(...message), get: (name) => parts[name] });
  view.map.sketch.before(...layers.map((layer) => layer.el));
  const observer = new ResizeObserver(() => view.resized());
  const draw = (news) => {
    Object.assign(parts, news);
    for (const [job, ...names] of JOBS) if (names.some((name) => name in news)) job(view);
  };
  const receive = (message, buffers) => {
    if (message.faces) addFaces(view.root, message.faces);
    else if (!message.parts) view.download(message, buffers);
    else if (view.hosted && !message.view) draw(message.parts);
    else if (message.view === view.id) {
      still.replaceWith(view.root);
      draw(message.parts);
      view.hosted = true;
      observer.observe(view.map.el);
    }
  };
  model.on("msg:custom", receive);
  const statusChanged = model.widget_manager.kernel?.statusChanged;
  const watchKernel = (_, status) => view.hosted && view.kernelIs(status);
  statusChanged?.connect(watchKernel);
  signal.addEventListener("abort", () => {
    for (const timer of [view.silence, view.settling]) clearTimeout(timer);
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
