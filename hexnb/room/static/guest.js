// A guest's page: stands in for the widget model that the board is mounted on, over a websocket.

const HEARTBEAT = 5000;
const MOST_PIXELS = 8e6;
const RETRIES = [300, 1000, 2000, 4000];
const [page, status] = ["board", "status"].map((id) => document.getElementById(id));

// The board's layers. Each is a list of SVG pictures, painted again whenever the zoom settles.
class Layers {
  constructor() {
    this.canvases = Array.from({ length: 5 }, () => attrs(el("canvas"), { width: 1, height: 1 }));
    this.items = [];
  }

  show({ layers, bounds }) {
    const moved = String(bounds) !== String(this.bounds);
    this.bounds = bounds;
    for (const [n, items] of Object.entries(layers)) {
      this.items[n] = items.map(([name, ...box]) => [FACES[name] ?? imageOf(name), box]);
      if (!moved) this.paint(n);
    }
    if (moved) this.zoom(this.scale);
  }

  zoom(scale) {
    this.scale = scale;
    for (const n in this.items) this.paint(n);
  }

  async paint(n) {
    const items = this.items[n];
    await Promise.allSettled(items.filter(([image]) => !image.complete).map(([image]) => image.decode()));
    if (items !== this.items[n]) return;
    const [left, top, right, bottom] = this.bounds;
    const k = Math.min(this.scale, Math.sqrt(MOST_PIXELS / ((right - left) * (bottom - top))));
    const pen = Object.assign(this.canvases[n], { width: Math.round((right - left) * k), height: Math.round((bottom - top) * k) }).getContext("2d");
    for (const [image, [x, y, width, height]] of items) {
      if (image.naturalWidth) pen.drawImage(image, (x - left) * k, (y - top) * k, width * k, height * k);
    }
  }
}

// One connection, with a board of its own. Nothing is ever sent twice, so no click can act twice.
class Visit {
  constructor(last) {
    Object.assign(this, { last, layers: new Layers(), ending: new AbortController(), host: el("div"), sent: 0, failures: last?.failures ?? 0 });
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    this.socket.onopen = () => render({ model: this.model(), el: this.host, signal: this.ending.signal });
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = ({ code, reason }) => this.end(code >= 4000 && reason);
    // After a sleep or a dropped network, a socket can look open for minutes.
    this.pulse = setInterval(() => this.check(), HEARTBEAT);
  }

  model() {
    const state = { _canvases: ["0", "1", "2", "3", "4"], _small: false, _is_remote: true };
    return {
      get: (name) => state[name],
      on: (event, listener) => event === "msg:custom" && (this.listener = listener),
      off: () => {},
      send: ({ scale, ...message }) => {
        if (scale) this.layers.zoom(scale);
        if (!["zoom", "gone"].includes(message.t) && !this.over) this.socket.send(JSON.stringify({ ...message, n: ++this.sent }));
      },
      widget_manager: { get_model: (n) => n, create_view: (n) => ({ el: this.layers.canvases[n], remove: () => {} }) },
    };
  }

  receive(data) {
    this.unanswered = 0;
    if (data === "pong") return;
    const message = JSON.parse(data);
    if (message.view && message.parts) this.arrive();
    this.listener(message, (message.buffers ?? []).map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))));
    if (message.layers) this.layers.show(message);
    this.host.firstChild.classList.add("hexnb-window");
    const prompt = message.parts?.head?.prompt;
    if (prompt) document.title = `${prompt.startsWith("Your turn") ? "\u25cf Your turn" : prompt} - hexnb`;
  }

  // The old board stays in sight until the new one can take its place.
  arrive() {
    this.last?.leave();
    Object.assign(this, { last: null, failures: 0 });
    page.replaceChildren(this.host);
    page.inert = false;
    status.textContent = "";
  }

  leave() {
    this.ending.abort();
    this.last?.leave();
  }

  check() {
    if (this.unanswered > 1) return this.end();
    this.unanswered = (this.unanswered ?? 0) + 1;
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send("ping");
  }

  end(forGood) {
    if (this.over) return;
    this.over = true;
    clearInterval(this.pulse);
    this.socket.onmessage = null;
    this.socket.close();
    page.inert = true;
    status.textContent = forGood || "The host is out of reach. Trying again; every move so far is safe.";
    // An attempt that never got a board has nothing to keep.
    const shown = this.last ? Object.assign(this.last, { failures: this.failures + 1 }) : Object.assign(this, { failures: this.failures + 1 });
    if (shown !== this) this.ending.abort();
    if (!forGood) setTimeout(() => (visit = new Visit(shown)), RETRIES[Math.min(shown.failures, RETRIES.length) - 1]);
  }
}

let visit = new Visit(null);
addEventListener("offline", () => visit.end());
document.addEventListener("visibilitychange", () => document.hidden || visit.over || visit.check());
