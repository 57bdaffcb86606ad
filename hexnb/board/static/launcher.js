// The launcher's menu.

function render({ model, el: host, signal }) {
  const root = shell("hexnb-launcher");
  const press = (key, name, bytes) => model.send({ key, name }, undefined, bytes ? [bytes] : []);
  const buttons = (specs) => el("div", "hexnb-row", specs.map((spec) => button(spec, press)));
  const draw = () => {
    const form = model.get("form");
    if (!form.rows && root.classList.contains("hexnb-menu")) {
      // The board that replaces the menu is taller, and would start half out of sight.
      setTimeout(() => root.closest(".widget-vbox")?.scrollIntoView({ block: "start" }), 400);
    }
    root.classList.toggle("hexnb-menu", Boolean(form.rows));
    const rows = (form.rows ?? []).map((row) =>
      el("div", row.minor ? "hexnb-field hexnb-minor" : "hexnb-field", el("b", "", row.title),
        el("div", "", buttons(row.items), row.about && el("p", "hexnb-note hexnb-faint", row.about))));
    const problem = form.problem && attrs(el("p", "hexnb-note hexnb-warning", form.problem), { role: "alert" });
    refill(root, [form.rows && el("h2", "", "Start a game"), rows, problem, buttons(form.buttons ?? [])]);
  };
  model.on("change:form", draw);
  signal.addEventListener("abort", () => model.off("change:form", draw));
  draw();
  host.append(root);
}

export default { render };
