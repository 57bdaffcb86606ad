// The launcher's menu.

// The board that replaces the menu has another height, and would start half out of sight.
function showBoardIn(box, tries = 100) {
  const board = box?.querySelector(".hexnb-board");
  if (board) board.scrollIntoView({ block: "center" });
  else if (box && tries) setTimeout(() => showBoardIn(box, tries - 1), 100);
}

function render({ model, el: host, signal }) {
  const root = shell("hexnb-launcher");
  const press = ({ key }, name, bytes) => model.send({ key, name }, undefined, bytes ? [bytes] : []);
  const buttons = (specs) => el("div", "hexnb-row", specs.map((spec) => button(spec, press)));
  const builders = {
    title: () => el("h2", "", "Start a game"),
    field: (row) =>
      el("div", `hexnb-field${row.minor ? " hexnb-minor" : ""}${row.resumes ? " hexnb-resume" : ""}`, el("b", "", row.title),
        el("div", "", buttons(row.items), row.about && el("p", "hexnb-note hexnb-faint", row.about))),
    problem: (text) => attrs(el("p", "hexnb-note hexnb-warning", text), { role: "alert" }),
    buttons,
  };
  const draw = () => {
    const form = model.get("form");
    if (!form.rows && root.classList.contains("hexnb-menu")) showBoardIn(root.closest(".widget-vbox"));
    root.classList.toggle("hexnb-menu", Boolean(form.rows));
    const parts = [form.rows && ["title"], ...(form.rows ?? []).map((row) => ["field", row]), form.problem && ["problem", form.problem], form.buttons && ["buttons", form.buttons]];
    refill(root, parts.filter(Boolean), ([part, spec]) => builders[part](spec));
  };
  model.on("change:form", draw);
  signal.addEventListener("abort", () => model.off("change:form", draw));
  draw();
  host.append(root);
  // Running a cell moves on to the next, which would leave Continue above the top of the page.
  setTimeout(() => root.querySelector(".hexnb-resume")?.scrollIntoView({ block: "nearest" }), 300);
  keepThroughReload(model.widget_manager);
}

export default { render };
