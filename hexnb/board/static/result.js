// The result screen.

const DASHES = ["", "7 4", "2 4", "10 4 2 4"];

function resultScreen({ headline, reason, colors, sources, chart, buttons }, press) {
  const banner = el("div", "hexnb-banner", el("h2", "", headline), el("p", "", reason));
  banner.style.borderImage = `linear-gradient(90deg, ${[...colors, ...colors.slice(-1)].join(", ") || "#808080, #808080"}) 1`;
  const figures = el("div", "hexnb-figures", sources.map((spec) => block(spec, press)), plot(chart));
  const row = el("div", "hexnb-row", buttons.map((spec) => button(spec, press)));
  return attrs(el("div", "hexnb-result", banner, figures, row), { role: "dialog", "aria-label": headline, tabindex: 0 });
}

// Lines differ in their dashes too, so that they can be told apart without color.
function plot({ title, turns, series }) {
  const [width, height, left, top] = [300, 150, 34, 10];
  const values = series.flatMap((line) => line.values);
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const [first, last] = [turns[0], turns.at(-1)];
  const x = (turn) => left + ((turn - first) / (last - first || 1)) * (width - left - 10);
  const y = (value) => top + ((high - value) / (high - low)) * (height - top - 22);
  const label = (text, values) => Object.assign(svg("text", values), { textContent: text });
  const stroke = ({ color }, i) => ({ stroke: color, "stroke-dasharray": DASHES[i % DASHES.length] });
  const said = series.map(({ name, values }) => `${name}: ${values.join(", ")}`).join("; ");
  const chart = svg("svg", { width, height, role: "img", "aria-label": `${title}. ${said}` });
  for (const value of new Set([low, Math.round((low + high) / 2), high])) {
    chart.append(svg("line", { x1: left, x2: width, y1: y(value), y2: y(value) }), label(value, { x: left - 5, y: y(value) + 4, "text-anchor": "end" }));
  }
  const every = Math.ceil(turns.length / 8);
  for (const turn of turns.filter((turn) => turn % every === 0)) chart.append(label(turn, { x: x(turn), y: height - 4, "text-anchor": "middle" }));
  series.forEach((line, i) => chart.append(svg("polyline", { points: line.values.map((value, n) => [x(turns[n]), y(value)]).join(" "), ...stroke(line, i) })));
  const key = series.map((line, i) => {
    const sample = svg("svg", { width: 26, height: 10 });
    sample.append(svg("polyline", { points: "0,5 24,5", ...stroke(line, i) }));
    return el("span", "", sample, line.name);
  });
  return el("div", "hexnb-plot", el("b", "", title), chart, el("div", "hexnb-row", key));
}
