// The bar of win chances, and a review's graph.

function chanceBar({ shares, method }) {
  const strip = el("div", "hexnb-shares", shares.map(({ color, share }) => {
    const part = el("i");
    Object.assign(part.style, { background: color, width: `${100 * share}%` });
    return part;
  }));
  const words = shares.map(({ name, share }) => el("span", "", name, " ", el("b", "", `${Math.round(100 * share)}%`)));
  const node = shares.length ? el("div", "", words[0], strip, words.slice(1)) : el("div", "", method);
  return attrs(node, { title: method, role: "group", "aria-label": "Win chances" });
}

// It lies over the timeline's slider, which is how a keyboard goes through it.
function chanceGraph({ title, color, values, blunders }, scrub) {
  const last = values.length - 1 || 1;
  const chart = svg("svg", { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": `${title}, from ${values[0]}% to ${values.at(-1)}%` });
  const points = values.map((value, stop) => [stop, 100 - value]).join(" ");
  chart.append(
    svg("polygon", { points: `0,100 ${points} ${last},100`, fill: color }),
    svg("line", { x1: 0, x2: last, y1: 50, y2: 50 }),
    svg("polyline", { points, stroke: color }));
  const at = (node, stop) => (Object.assign(node.style, { left: `${(100 * stop) / last}%`, top: `${100 - values[stop]}%` }), node);
  const marks = blunders.map((stop) => at(attrs(button({ key: `blunder-${stop}`, label: "?" }, () => scrub(stop)), { title: "A costly decision" }), stop));
  const [cursor, caption] = [el("i"), el("b")];
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    scrub(Math.round(((clientX - left) / width) * last));
  });
  const point = (stop) => {
    cursor.style.left = `${(100 * stop) / last}%`;
    caption.textContent = `${title}. Here ${values[stop]}%`;
  };
  return Object.assign(el("div", "", chart, cursor, caption, marks), { point });
}
