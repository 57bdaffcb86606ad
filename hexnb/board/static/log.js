// Lines of the log. One with a place points at the map, and each rule that it cites opens.

// Each phase has a box of its own, so that its sticky heading is pushed out by the next one's.
function fillLog(page, { lines, more }, board) {
  const phases = [];
  for (const line of lines) line.kind === "heading" ? phases.push([line]) : phases.at(-1).push(line);
  const before = more ? [more] : [];
  refill(page, [...before, ...phases.map(([heading]) => heading)], (spec) => (spec === more ? board.button(more) : el("div")));
  phases.forEach((phase, i) => refill(page.children[before.length + i], phase, board.line));
  page.scrollTop = page.scrollHeight;
}

// `board` has `point(path)`, `visit(path)`, `press(spec)` and `cite(rule)`.
function logLine(line, board) {
  const { kind, text, rule, aside, path, key, dice = [], color = "transparent" } = line;
  if (kind === "heading") return el("div", "hexnb-heading", text);
  const words = path ? link(text, () => (board.visit(path), key && board.press(line))) : text;
  const node = el("div", `hexnb-line hexnb-kind-${kind}`, dice.map(die), words, " ", kind === "edit" ? "" : citations(rule, board));
  node.classList.toggle("hexnb-by-the-way", Boolean(aside));
  node.style.borderColor = color;
  for (const name of path ? ["pointerenter", "focusin"] : []) node.addEventListener(name, () => board.point(path));
  for (const name of path ? ["pointerleave", "focusout"] : []) node.addEventListener(name, () => board.point(null));
  return node;
}

function citations(rules, board) {
  const cite = (rule) => attrs(link(rule, () => board.cite(rule)), { title: "Read this rule", "data-rule": rule });
  return el("span", "hexnb-cited", rules.split(", ").filter(Boolean).map(cite));
}

// A real button could not wrap along with the words around it.
function link(text, open) {
  const node = attrs(el("span", "hexnb-link", text), { role: "link", tabindex: 0 });
  node.addEventListener("click", open);
  node.addEventListener("keydown", (event) => event.key === "Enter" && open());
  return node;
}
