// The whole map in small, with a dot for each counter and a frame around what is in sight.

const OVERVIEW_SIDE = 104;

class Overview {
  constructor(model, camera) {
    Object.assign(this, { model, camera });
    this.ground = el("img");
    this.dots = svg("g", {});
    this.frame = svg("rect", { class: "hexnb-in-sight" });
    this.marks = svg("svg", {});
    this.marks.append(this.dots, this.frame);
    this.el = attrs(el("div", "hexnb-overview", attrs(this.ground, { alt: "", draggable: false }), this.marks), { title: "The whole map. Click to look there." });
    this.unseen = el("div", "hexnb-unseen");
    for (const name of ["pointerdown", "pointermove"]) this.el.addEventListener(name, (event) => event.buttons && this.steer(event));
  }

  setSheet() {
    const { bounds: [left, top, right, bottom], background } = this.model.get("sheet");
    const k = OVERVIEW_SIDE / Math.max(right - left, bottom - top);
    this.size = [(right - left) * k, (bottom - top) * k];
    Object.assign(this.el.style, { width: `${this.size[0]}px`, height: `${this.size[1]}px`, background });
    this.marks.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    this.dot = 2.6 / k;
  }

  // ipycanvas does not say when it has painted, so this looks again until it has.
  copyTerrain(terrain, tries = 20) {
    clearTimeout(this.copying);
    this.copying = setTimeout(() => {
      const [width, height] = this.size.map((side) => Math.round(2 * side));
      const pen = attrs(el("canvas"), { width, height }).getContext("2d");
      pen.imageSmoothingQuality = "high";
      pen.drawImage(terrain, 0, 0, width, height);
      if (pen.getImageData(0, 0, width, height).data.some(Boolean)) this.ground.src = pen.canvas.toDataURL();
      else if (tries) this.copyTerrain(terrain, tries - 1);
    }, 500);
  }

  setPieces() {
    const { colors } = this.model.get("sheet");
    const dots = this.model.get("pieces").map(({ x, y, side, body }) =>
      body ? { cx: x, cy: y, r: 0.55, fill: "#2b2a2e", "stroke-width": 0 } : { cx: x, cy: y, r: Math.max(0.35, this.dot), fill: colors[side] });
    refill(this.dots, dots, (dot) => svg("circle", dot));
    this.follow();
  }

  // A beginner would not think to look for the rest of the enemy.
  follow() {
    const { camera } = this;
    if (!camera.scale) return;
    const [width, height] = camera.size.map((side) => side / camera.scale);
    attrs(this.frame, { x: camera.x - width / 2, y: camera.y - height / 2, width, height });
    const unseen = this.model.get("pieces").filter(({ x, y, body }) => !body && !camera.sees(x, y)).reduce((sum, { count }) => sum + count, 0);
    refill(this.unseen, unseen ? [unseen] : [], (count) => el("span", "", `${count} more out of sight`));
  }

  steer(event) {
    const box = this.el.getBoundingClientRect();
    const [left, top, right, bottom] = this.camera.bounds;
    this.camera.look(left + ((event.clientX - box.left) / box.width) * (right - left), top + ((event.clientY - box.top) / box.height) * (bottom - top));
  }
}
