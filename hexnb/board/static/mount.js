// Ties a board's view to its widget model, and hosts the canvases.

// The model's larger parts travel as JSON text, which is read once.
function parsing(model) {
  const read = {};
  return {
    send: (...message) => model.send(...message),
    get(name) {
      const text = model.get(name);
      if (typeof text !== "string") return text;
      if (read[name]?.text !== text) read[name] = { text, part: JSON.parse(text) };
      return read[name].part;
    },
  };
}

// Each job, with the parts of the model that call for it. The log's is last, since it measures.
const JOBS = [
  [(view) => view.map.setSheet(), "_sheet"],
  [(view) => view.drawLesson(), "_lesson"],
  [(view) => view.drawHead(), "_head"],
  [(view) => view.drawPanel(), "_panel"],
  [(view) => view.map.countUnseen(), "_pieces"],
  [(view) => view.announce(), "_revision"],
  [(view) => view.drawOverlay(), "_overlay"],
  [(view) => view.map.hover(view.map.at), "_spots", "_pieces", "_overlay", "_answered"],
  [(view) => view.drawTabs(), "_log", "_reference", "_tabs"],
  [(view) => view.answered(), "_answered"],
];

async function render({ model, el: host, signal }) {
  const view = new BoardView(parsing(model));
  const drawn = {};
  const draw = () => {
    const due = JOBS.filter(([, ...parts]) => parts.some((name) => drawn[name] !== model.get(name)));
    for (const [job, ...parts] of due) {
      for (const name of parts) drawn[name] = model.get(name);
      job(view);
    }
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
    model.off("change", draw);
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
  model.on("change", draw);
  draw();
  for (const reference of model.get("_canvases")) {
    const layer = await manager.create_view(await manager.get_model(reference.replace("IPY_MODEL_", "")));
    view.map.sketch.before(layer.el);
    layers.push(layer);
  }
  view.hosted = true;
  keepThroughReload(manager);
  observer.observe(view.map.el);
}

export default { render };
