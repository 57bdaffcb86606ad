// Builds elements from the kernel's JSON. Strings only ever become text nodes.

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function attrs(node, values) {
  for (const [name, value] of Object.entries(values)) node.setAttribute(name, value);
  return node;
}

function svg(tag, values) {
  return attrs(document.createElementNS("http://www.w3.org/2000/svg", tag), values);
}

// The counters' pictures that the kernel has sent, by name.
const FACES = {};

// As an image, an SVG can run no script and load nothing.
function picture(name) {
  return attrs(el("img"), { ...(name in FACES && { src: FACES[name].src }), alt: "", draggable: false, "data-face": name });
}

function imageOf(text) {
  return attrs(el("img"), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
}

function addFaces(root, faces) {
  // Loaded now and kept, so that a sprite shows the moment that it is wanted.
  for (const [name, text] of Object.entries(faces)) FACES[name] = imageOf(text);
  for (const blank of root.querySelectorAll("[data-face]:not([src])")) blank.replaceWith(picture(blank.dataset.face));
}

// Jupyter's server drops the connection on a message much larger than this.
const LARGEST_UPLOAD = 9e6;

function chooseFile(press) {
  const input = attrs(el("input"), { type: "file", accept: ".json,.jsonl,.toml,.txt" });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file.size <= LARGEST_UPLOAD) press({}, file.name, await file.arrayBuffer());
    else alert(`${file.name} is too large to upload here. Open it from a cell with hexnb.load().`);
  });
  input.click();
}

function saveAs(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  attrs(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function button(spec, press) {
  const looks = ["primary", "faint", "chosen"].filter((look) => spec[look]);
  const node = spec.face
    ? el("button", "hexnb-chip", picture(spec.face), spec.caption && el("span", "", spec.caption))
    : el("button", "hexnb-button", spec.label);
  node.classList.add(...looks.map((look) => `hexnb-${look}`));
  attrs(node, { type: "button", "data-key": spec.key });
  if (spec.face) attrs(node, { title: spec.label, "aria-label": spec.label });
  if (spec.role) node.dataset.role = spec.role;
  if (spec.carry) node.dataset.carry = spec.carry;
  node.disabled = Boolean(spec.disabled);
  // A faint button does nothing but say why not.
  if (spec.faint) node.setAttribute("aria-disabled", "true");
  if ("chosen" in spec) node.setAttribute("aria-pressed", spec.chosen);
  // The second half of a double click would land on whatever main button came next.
  node.addEventListener("click", (event) => (event.detail > 1 && (spec.primary || spec.role === "main")) || (spec.role === "upload" ? chooseFile(press) : press(spec)));
  return node;
}

function table({ head, rows, lit, dim }) {
  const line = (cells, tag, className) =>
    el("tr", className, cells.map((cell, i) => el(tag, i === lit ? "hexnb-lit" : "", cell)));
  const body = rows.map((cells, i) => line(cells, "td", dim.includes(i) ? "hexnb-dim" : ""));
  const className = head.length > 6 ? "hexnb-table hexnb-wide" : "hexnb-table";
  return el("table", className, el("tbody", "", line(head, "th"), body));
}

function field({ key, text, lines }, press) {
  const box = attrs(el(lines > 1 ? "textarea" : "input"), { rows: lines, "data-key": key });
  box.value = text;
  box.addEventListener("change", () => press({ key, typed: box.value }));
  return el("label", "hexnb-typed", key, box);
}

// A battle's card. Once it has been fought, it has its dice and a result.
function battle({ forces, working, chances, result, dice }) {
  const force = ({ name, faces, strength }) =>
    el("div", "hexnb-force", el("div", `hexnb-faces${faces.length > 3 ? " hexnb-many" : ""}`, faces.map(picture)), el("b", "", name), el("div", "", strength));
  const bar = ({ words, code, chance, text, favors }) => {
    const node = el("div", `hexnb-chance hexnb-for-${favors}`, el("span", "", words, " ", el("small", "", code)), el("b", "", text));
    node.classList.toggle("hexnb-came-up", code === result);
    node.style.setProperty("--share", `${100 * chance}%`);
    return node;
  };
  const outcome = chances.find(({ code }) => code === result);
  return el("div", "hexnb-battle",
    el("div", "hexnb-forces", force(forces[0]), el("i", "", "against"), force(forces[1])),
    dice && el("div", "hexnb-outcome", outcome ? [...dice.map(die), el("b", "", outcome.words)] : []),
    el("p", "hexnb-note", working),
    chances.map(bar));
}

// A link to a room. Copying needs a secure page, so a click also selects it.
function linkBox({ title, url, code }) {
  const address = attrs(el("code", "", url), { tabindex: 0 });
  const copy = button({ key: "copy", label: "Copy" }, () => {
    getSelection().selectAllChildren(address);
    navigator.clipboard?.writeText(url).then(() => (copy.textContent = "Copied"), () => {});
  });
  return el("div", "hexnb-address", attrs(el("img"), { src: code, alt: "The link as a QR code" }), el("div", "", el("b", "", title), address, copy));
}

const PRESENCE = { here: ["\u25cf", "Connected"], ready: ["\u2713", "Ready"], away: ["\u25cb", "Not connected"], empty: ["\u25cb", "Nobody has come yet"] };

function presence(standing) {
  const [sign, words] = PRESENCE[standing] ?? [];
  return sign && attrs(el("span", `hexnb-presence hexnb-is-${standing}`, sign), { role: "img", "aria-label": words, title: words });
}

function block(spec, press) {
  if (spec.is === "link") return linkBox(spec);
  if (spec.is === "battle") return battle(spec);
  if (spec.is === "field") return field(spec, press);
  if (spec.is === "note") return el("p", `hexnb-note hexnb-${spec.tone || "plain"}`, spec.text);
  if (spec.is === "table") return table(spec);
  if (spec.is === "row") return el("div", "hexnb-row", spec.items.map((i) => button(i, press)));
  const words = el("div", "", el("b", "", spec.title), spec.lines.map((line) => el("div", "", line)));
  return el("div", "hexnb-card", picture(spec.face), words);
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function die({ value, forced }) {
  const pips = Array.from({ length: 9 }, (_, i) => el("i", PIPS[value - 1].includes(i) ? "hexnb-pip" : ""));
  const label = `Die: ${value}${forced ? ", forced" : ""}`;
  const node = el("span", forced ? "hexnb-die hexnb-forced" : "hexnb-die", pips);
  return attrs(node, { role: "img", "aria-label": label, title: label });
}

// Gives a parent a child for each spec. One that has not changed is left alone, which spares
// layout and lets a button be clicked while the rest changes. The keyboard keeps its place.
function refill(parent, specs, build, fallback) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const spare = [...parent.children];
  const children = specs.map((spec) => {
    const source = JSON.stringify(spec);
    const found = spare.findIndex((node) => node.hexnbSource === source);
    return found < 0 ? Object.assign(build(spec), { hexnbSource: source }) : spare.splice(found, 1)[0];
  });
  for (const node of spare) node.remove();
  children.forEach((node, i) => parent.children[i] === node || parent.insertBefore(node, parent.children[i] ?? null));
  if (!key || parent.contains(document.activeElement)) return;
  const same = [...parent.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  (same ?? fallback)?.focus({ preventScroll: true });
}
