// The launcher's menu.

// There the launcher is what the user came for. Elsewhere it waits to be asked for the window.
const START_PAGE = /(^|\/)notebooks\/start\.ipynb$/;

// Say once what several labels begin with. A screen reader still hears each one whole.
function underCaption(row, caption) {
  const alike = [...row.children].filter((node) => node.textContent.startsWith(caption));
  for (const node of alike) attrs(node, { "aria-label": node.textContent }).textContent = node.textContent.slice(caption.length);
  row.append(el("div", "hexnb-row hexnb-captioned", attrs(el("span", "", caption), { "aria-hidden": "true" }), alike));
}

function pages(model, press) {
  const art = (name) =>
    name && attrs(el("img", "hexnb-art"), { src: `data:image/webp;base64,${model.get("art")[name]}`, alt: "", draggable: false });
  const buttons = (specs) => el("div", "hexnb-row", specs.map((spec) => button(spec, press)));
  const group = (className, title, ...children) => attrs(el("div", className, ...children), { role: "group", "aria-label": title });
  const cover = ({ art: name, title, pitch, credit }, ...rest) =>
    group("hexnb-cover", title, art(name),
      el("div", "hexnb-blurb", el("h3", "", title), el("p", "", pitch), el("p", "hexnb-credit", credit), ...rest));
  const save = (spec) => {
    const node = button(spec, press);
    if (!spec.lines) return node;
    node.classList.add("hexnb-save");
    node.replaceChildren(art(spec.art) ?? "", el("span", "", el("b", "", spec.lines[0]), " ", el("span", "", spec.lines[1])));
    return node;
  };
  const choice = (row) => {
    const title = el("b", "", row.title);
    if (row.color) title.style.setProperty("--side", row.color);
    const items = buttons(row.items);
    if (row.caption) underCaption(items, row.caption);
    return group(`hexnb-field hexnb-${row.is}`, row.title, title, el("div", "", items, row.about && el("p", "", row.about)));
  };
  const card = (row) => {
    const [play, setUp] = row.items.map((spec) => button(spec, press));
    const node = cover(row, play, el("p", "hexnb-terms", row.about), setUp);
    node.querySelector("img").addEventListener("click", () => play.click());
    return node;
  };
  // The courses that have been begun, each as one line of ticks.
  const begun = ({ courses, next }) => {
    const lines = courses.map(({ title, lessons }) => [title, lessons.flatMap(({ ticks }) => ticks)]).filter(([, ticks]) => ticks.some((tick) => tick.is !== "new"));
    return lines.length > 0 && group("hexnb-begun", "Your lessons", carryOn(next, model.widget_manager), lines.map(([title, ticks]) => el("span", "", el("b", "", title), " ", ticksOf(ticks))));
  };
  return ({ heading, rows, ticks, buttons: last }) => {
    const only = (kind) => rows.filter((row) => row.is === kind);
    if (heading) {
      const options = el("div", "hexnb-options", only("option").map(choice));
      return el("div", "hexnb-set-up", cover(heading), el("div", "hexnb-form", only("choice").map(choice), options, buttons(last)));
    }
    return el("div", "hexnb-front",
      begun(ticks),
      only("saves").map((row) => group("hexnb-resume", row.title, el("h2", "", row.title), el("div", "", row.items.map(save)))),
      el("div", "", el("h2", "", "Start a game"), el("div", "hexnb-covers", only("card").map(card))),
      el("div", "hexnb-own", buttons(last), only("files").map(choice)));
  };
}

function render({ model, el: host, signal }) {
  const root = shell("hexnb-launcher");
  const press = ({ key }, name, bytes) => model.send({ key, name }, undefined, bytes ? [bytes] : []);
  const board = () => root.closest(".widget-vbox")?.querySelector(".hexnb-board");
  const fill = (on) => {
    fillWindow(root, on);
    if (!on) root.scrollIntoView({ block: "end" });
  };
  // The style sheet shows whichever of the two applies.
  const switches = [["Notebook and lessons", false], ["Fill the window", true]].map(([label, on]) =>
    button({ label, key: label, role: on ? "fill" : "leave" }, () => {
      fill(on);
      switches[on ? 0 : 1].focus({ preventScroll: true });
    }));
  const [progress, drawProgress] = progressPage(model, signal);
  const builders = {
    progress: () => progress,
    top: (exits) =>
      el("div", "hexnb-masthead", el("div", "",
        el("b", "hexnb-logo", "hexnb"), el("span", "", "Hex wargames, against the computer or a friend"),
        el("div", "hexnb-row", exits.map((spec) => button(spec, press)), switches))),
    problem: (text) => attrs(el("p", "hexnb-problem", text), { role: "alert" }),
    page: pages(model, press),
  };
  const show = ({ exits, problem, ...page }) => {
    const parts = page.rows ? [["top", exits], problem && ["problem", problem], page.progress ? ["progress"] : ["page", page]] : [];
    if (page.progress) drawProgress(page.progress);
    const turns = Boolean(page.heading) !== Boolean(root.querySelector(".hexnb-set-up"));
    refill(root, parts.filter(Boolean), ([part, spec]) => builders[part](spec), root);
    root.classList.toggle("hexnb-menu", Boolean(page.rows));
    if (turns || problem) root.firstChild?.scrollIntoView({ block: "nearest" });
  };
  // The menu stays until the board has come, so that the notebook does not flash between them.
  const giveWay = (tries = 100) => {
    if (model.get("form").rows) return;
    if (!board() && tries) return setTimeout(giveWay, 50, tries - 1);
    fillWindow(root, false);
    show({});
    board()?.scrollIntoView({ block: "center" });
  };
  const draw = () => {
    if (!model.get("form").rows) return giveWay();
    if (board()?.matches(".hexnb-window")) fill(true);
    show(model.get("form"));
  };
  model.on("change:form", draw);
  signal.addEventListener("abort", () => model.off("change:form", draw));
  root.tabIndex = -1;
  show(model.get("form"));
  host.append(root);
  // Jupyter puts a view on the page some time after it is drawn.
  const arrival = new ResizeObserver(() => {
    if (!root.offsetWidth) return;
    arrival.disconnect();
    if (model.get("form").rows && START_PAGE.test(model.widget_manager?.context?.path ?? "")) {
      requestAnimationFrame(() => (fill(true), root.focus()));
    }
  });
  arrival.observe(root);
  // Running a cell moves on to the next, which would leave Continue above the top of the page.
  setTimeout(() => root.querySelector(".hexnb-resume")?.scrollIntoView({ block: "nearest" }), 300);
  keepThroughReload(model.widget_manager);
}

export default { render };
