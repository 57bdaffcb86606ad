function render({ model, el: host, signal }) {
  const [page, draw] = progressPage(model, signal);
  const root = shell("hexnb-progress-widget");
  const redraw = () => draw(model.get("_page"));
  model.on("change:_page", redraw);
  signal.addEventListener("abort", () => model.off("change:_page", redraw));
  redraw();
  root.append(page);
  host.append(root);
}

export default { render };
