// The teacher's view of a room.

const SHAPE = 3 / 2;

// A table's map: its sprites, placed in a frame of the card's shape.
function miniature({ background, frame: [left, top, right, bottom], sprites }, node) {
  const width = Math.max(right - left, (bottom - top) * SHAPE);
  const [x0, y0, height] = [(left + right - width) / 2, (top + bottom - width / SHAPE) / 2, width / SHAPE];
  const placed = sprites.map(([name, x, y, w, h]) => [name, ...[(x - x0) / width, (y - y0) / height, w / width, h / height].map((n) => `${100 * n}%`)]);
  node.style.background = background;
  refill(node, placed, ([name, left, top, width, height]) => {
    const image = picture(name);
    Object.assign(image.style, { left, top, width, height });
    return image;
  });
}

function seatLine({ side, color, who, points, is, wait, won }, measure) {
  const node = el("div", "hexnb-seat", presence(is), attrs(el("span", "hexnb-who", who), { title: `${side}: ${who}` }),
    wait && attrs(el("i", "", wait), { title: "How long the game has waited for this seat" }), won && el("i", "", "won"), attrs(el("b", "", points), { title: measure }));
  node.style.borderColor = color;
  return node;
}

function render({ model, el: host, signal }) {
  const root = shell("hexnb-room");
  const press = ({ key }) => model.send({ key });
  const row = (specs) => el("div", "hexnb-row", specs.map((spec) => button(spec, press)));
  const [top, invite, words, managed, grid] = ["room-top", "invite", "room-words", "managed", "grid"].map((name) => el("div", `hexnb-${name}`));
  // On a projector, the code must be large enough to scan from the back row.
  invite.addEventListener("click", ({ target }) => target.tagName === "IMG" && root.classList.toggle("hexnb-projecting"));
  addEventListener("keydown", ({ key }) => key === "Escape" && root.classList.remove("hexnb-projecting"), { signal, capture: true });
  top.append(invite, words);
  root.append(top, managed, grid);
  const tables = [];
  const table = (n) => (tables[n] ??= grid.appendChild(el("div", "hexnb-table-card", el("div", "hexnb-miniature"), el("div"))));
  const builders = {
    title: ([title, seated]) => el("div", "", el("h2", "", title), " ", seated),
    note: (text) => attrs(el("p", "hexnb-note hexnb-warning", text), { role: "status" }),
    stuck: (text) => el("p", "hexnb-stuck", text),
    buttons: row,
  };
  const draw = {
    top: ({ title, seated, stuck, link, notes, buttons, watching }) => {
      if (watching && !root.matches(".hexnb-watching")) setTimeout(() => root.scrollIntoView({ block: "start" }), 600);
      root.classList.toggle("hexnb-watching", watching);
      refill(invite, link ? [link] : [], linkBox);
      refill(words, [["title", [title, seated]], ["buttons", buttons], ["stuck", stuck], ...notes.map((note) => ["note", note])], ([kind, spec]) => builders[kind](spec));
    },
    managed: (spec) => {
      // A seat's link is its key, so it is not put on the projector unasked.
      const column = ({ title, link, renewed, buttons }) =>
        el("div", "", el("b", "", title), row(buttons), link && Object.assign(el("details", "", el("summary", "", "Show its link"), linkBox(link)), { open: renewed }));
      refill(managed, spec ? [spec] : [], ({ title, columns, buttons }) =>
        el("div", "", el("div", "hexnb-report-head", el("h3", "", title), row(buttons)), el("div", "hexnb-columns", columns.map(column))));
      if (spec) managed.scrollIntoView({ block: "nearest" });
    },
    picture: (spec, n) => miniature(spec, table(n).firstChild),
    card: ({ title, turn, measure, seats, stuck, open }, n) => {
      const node = attrs(table(n), { role: "group", "aria-label": title });
      node.classList.toggle("hexnb-is-stuck", stuck);
      node.firstChild.onclick = () => press(open);
      refill(node.lastChild, [{ title, turn, open }, ...seats], (spec) =>
        spec.open ? el("div", "hexnb-card-head", el("b", "", title), el("span", "", turn), button(open, press)) : seatLine(spec, measure));
    },
  };
  const receive = ({ faces, parts }) => {
    addFaces(root, faces);
    for (const [key, spec] of Object.entries(parts)) draw[key.split(" ")[0]](spec, key.split(" ")[1]);
  };
  model.on("msg:custom", receive);
  const statusChanged = model.widget_manager?.kernel?.statusChanged;
  const watchKernel = (_, status) => {
    if (KERNEL_GONE.includes(status)) root.replaceChildren(builders.note("The kernel has stopped, and the room with it. Run this cell again: every game and link comes back."));
  };
  statusChanged?.connect(watchKernel);
  signal.addEventListener("abort", () => (model.off("msg:custom", receive), statusChanged?.disconnect(watchKernel)));
  host.append(root);
  model.send({ t: "hello" });
  keepThroughReload(model.widget_manager);
}

export default { render };
