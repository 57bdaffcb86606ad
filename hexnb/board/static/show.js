// Plays the kernel's shows on a board, one after another, at the speed that the player has chosen.

const PACES = { Slow: 2.2, Normal: 1, Fast: 0.45, Off: 0 };
const LEAST_SHARE = 0.3;
const SPEED_KEY = "hexnb-speed";
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

class Shows {
  // `board` has `tell(scene)`, for each scene of a show that holds the panels back, and `shown()`.
  constructor(map, board) {
    Object.assign(this, { map, board, motion: new Motion(), queue: [], playing: null });
    this.speed = attrs(el("select", "", Object.keys(PACES).map((name) => el("option", "", name))), { "aria-label": "Speed" });
    const kept = sessionStorage.getItem(SPEED_KEY);
    this.speed.value = kept in PACES ? kept : "Normal";
    this.speed.addEventListener("change", () => {
      sessionStorage.setItem(SPEED_KEY, this.speed.value);
      if (this.speed.value === "Off") this.end();
    });
  }

  // Whether the board is still in the past, as far as the player can see.
  get holding() {
    return [this.playing, ...this.queue].some((show) => show?.held);
  }

  // With reduced motion, only a show that was asked for plays, as a row of still pictures.
  add(show) {
    if (!show.held) this.end();
    if (!show.scenes.length || (!show.asked && (isStill() || this.speed.value === "Off"))) return;
    this.queue.push(show);
    if (!this.playing) this.play();
  }

  async play() {
    const { motion, map } = this;
    const run = (this.run = { spent: 0 });
    while ((this.playing = this.queue.shift())) {
      const { cast, scenes, held, scenery } = this.playing;
      motion.setCast(cast);
      map.stage.dataset.show = held ? "all" : scenery ? "scenery" : "counters";
      for (const [at, scene] of scenes.entries()) {
        const share = this.share(at);
        run.spent += scene.seconds * share;
        Object.assign(motion, { pace: (PACES[this.speed.value] || 1) * share, still: isStill() });
        if (held) map.camera.gather([...(scene.shots ?? []).flat(), ...(scene.slides ?? []).map(({ way }) => way.at(-1)), ...(scene.losses ?? [])]);
        await motion.play(scene, held ? this.board.tell(scene) : null, () => this.run !== run);
        if (this.run !== run) return;
      }
    }
    this.finish();
  }

  // A slow thinker's turn comes in several shows, which together get the time of one.
  share(at) {
    const left = [...this.playing.scenes.slice(at), ...this.queue.flatMap((show) => show.scenes)];
    const wanted = left.reduce((sum, scene) => sum + scene.seconds, 0);
    return Math.min(1, Math.max(LEAST_SHARE, (this.playing.most - this.run.spent) / (wanted || 1)));
  }

  // Goes straight to the resting picture.
  end() {
    if (!this.playing) return;
    this.motion.hurry();
    this.finish();
  }

  finish() {
    Object.assign(this, { queue: [], playing: null, run: null });
    delete this.map.stage.dataset.show;
    this.board.shown();
  }
}
