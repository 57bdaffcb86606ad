// Plays the scenes that presenter/motion.py describes, on an element as large as the map.

class Motion {
  constructor() {
    this.el = el("div", "hexnb-motion");
    this.bounds = [0, 0, 1, 1];
    this.sprites = new Map();
    // The share of the usual time that things take. When `still`, nothing slides, flies or fades.
    this.pace = 1;
    this.still = false;
    this.running = new Set();
  }

  setBounds(bounds) {
    this.bounds = bounds;
    this.setCast([]);
  }

  place(node, x, y, width, height, level) {
    const [left, top, right, bottom] = this.bounds;
    const [across, down] = [100 / (right - left), 100 / (bottom - top)];
    const box = { left: (x - left) * across, top: (y - top) * down, width: width * across, height: height * down };
    for (const [name, share] of Object.entries(box)) node.style[name] = `${share}%`;
    node.style.zIndex = level;
    return this.el.appendChild(node);
  }

  sprite([name, ...box]) {
    const node = this.place(picture(name), ...box);
    node.dataset.level = box.at(-1);
    return node;
  }

  setCast(sprites) {
    const wanted = new Set(sprites.map(String));
    this.change({ drop: [...this.sprites.keys()].filter((key) => !wanted.has(key)), add: sprites });
  }

  change({ drop = [], add = [] } = {}, fade = 0) {
    for (const key of drop.map(String)) {
      const node = this.sprites.get(key);
      this.sprites.delete(key);
      if (node && fade && !this.still) this.pass(node, { opacity: [1, 0] }, fade);
      else node?.remove();
    }
    for (const sprite of add) if (!this.sprites.has(String(sprite))) this.sprites.set(String(sprite), this.sprite(sprite));
  }

  // Animates a node that is there only for that, and then removes it.
  pass(node, keyframes, seconds, options = {}) {
    return this.run(node, keyframes, seconds, options).then(() => node.remove());
  }

  run(node, keyframes, seconds, options = {}) {
    const animation = node.animate(keyframes, { duration: this.hurried ? 0 : 1000 * seconds * this.pace, fill: "both", ...options });
    this.running.add(animation);
    // A page in the background draws nothing, and would never say that an animation has finished.
    const timer = setTimeout(() => animation.finish(), animation.effect.getTiming().duration + 100);
    return animation.finished.then(() => (clearTimeout(timer), this.running.delete(animation)));
  }

  wait(seconds) {
    return this.run(this.el, null, seconds, { fill: "none" });
  }

  // Ends the scene that is playing, at once.
  hurry() {
    this.hurried = true;
    for (const animation of this.running) animation.finish();
  }

  slide({ sprite, way, turn = 0 }, seconds) {
    const [, left, top, width, height] = sprite;
    const [[x0, y0]] = way;
    const node = this.sprite(sprite);
    node.classList.add("hexnb-sliding");
    node.style.transformOrigin = `${(100 * (x0 - left)) / width}% ${(100 * (y0 - top)) / height}%`;
    const at = ([x, y], i) => ({ transform: `translate(${(100 * (x - x0)) / width}%, ${(100 * (y - y0)) / height}%) rotate(${(turn * i) / (way.length - 1)}deg)` });
    return this.pass(node, (this.still ? [way[0], way[0]] : way).map(at), seconds, { easing: "ease-in-out" });
  }

  spark(className, [x, y], size) {
    return this.place(el("div", className), x - size / 2, y - size / 2, size, size, 3);
  }

  async shoot([from, to], seconds) {
    const [dx, dy] = [0, 1].map((i) => (100 * (to[i] - from[i])) / 0.3);
    const flies = (dx || dy) && !this.still;
    if (flies) await this.pass(this.spark("hexnb-shot", from, 0.3), { transform: ["none", `translate(${dx}%, ${dy}%)`] }, seconds / 2);
    const burst = this.still ? null : { transform: ["scale(0.3)", "scale(1)"], opacity: [1, 0.4] };
    await this.pass(this.spark("hexnb-hit", to, 2.2), burst, flies ? seconds / 2 : seconds);
  }

  // `landed` is called when the shots have hit, which is the time to show the die.
  // Once a scene `isDropped`, it leaves the sprites alone, since another may be using them.
  async play({ first, last, slides = [], shots = [], losses = [], seconds }, landed, isDropped = () => false) {
    this.hurried = false;
    const [firing, ending] = [shots.length ? 0.35 * seconds : 0, losses.length ? 0.4 * seconds : 0];
    for (const [, target] of shots) this.pass(this.spark("hexnb-target", target, 1.5), null, seconds);
    await Promise.all(shots.map((shot) => this.shoot(shot, firing)));
    if (isDropped()) return;
    landed?.();
    this.change(first);
    const moving = slides.length ? seconds - firing - ending : 0;
    await Promise.all(slides.map((slide) => this.slide(slide, moving)));
    if (isDropped()) return;
    const rest = seconds - firing - moving;
    this.change(last, losses.length && rest);
    const marks = losses.map((at) => this.pass(this.spark("hexnb-loss", at, 0.9), this.still ? null : { opacity: [0, 1, 1] }, rest));
    if (rest > 0.01) await Promise.all([...marks, this.wait(rest)]);
  }
}
