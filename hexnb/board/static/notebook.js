// What the board and the launcher need of the notebook around them.

const KERNEL_GONE = ["restarting", "autorestarting", "terminating", "dead"];

// JupyterLab reads keys as notebook commands unless the focused element itself opts out.
function shell(className) {
  const root = el("div", `hexnb ${className}`);
  root.addEventListener("keydown", (event) => {
    const saves = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !saves);
  });
  root.addEventListener("focusin", (event) => event.target.toggleAttribute("data-lm-suppress-shortcuts", true));
  return root;
}

// A reloaded page finds a widget through the notebook's file, which JupyterLab saves only every
// two minutes. So save it now, unless the user has switched its autosave off.
function keepThroughReload(manager) {
  const context = manager?.context;
  if (!context?.contentsModel?.writable) return;
  const save = async () => {
    if (context.model.dirty && (await autosaves(manager.kernel.serverSettings)) && !context.isDisposed) await context.save();
  };
  // Every widget has its own copy of this module, and two saves at once would look like a conflict.
  const queues = (globalThis[Symbol.for("hexnb.saving")] ??= new WeakMap());
  setTimeout(() => queues.set(context, Promise.resolve(queues.get(context)).then(save).catch(console.warn)), 300);
}

async function autosaves({ baseUrl, token }) {
  const headers = token ? { Authorization: `token ${token}` } : {};
  const reply = await fetch(`${baseUrl}lab/api/settings/@jupyterlab/docmanager-extension:plugin`, { headers });
  if (!reply.ok) return true;
  const { settings, schema } = await reply.json();
  return settings.autosave ?? schema.properties.autosave.default;
}

// The browser's top layer is above the file browser and Jupyter's pop-ups, and needs no setting changed.
// It steps aside for a dialog, which would wait unseen behind it.
function fillWindow(root, on) {
  if (!root.showPopover || !root.isConnected) return;
  root.hexnbDialogs?.disconnect();
  root.classList.toggle("hexnb-window", on);
  if (!on) return root.removeAttribute("popover");
  root.popover = "manual";
  root.togglePopover(true);
  root.hexnbDialogs = new MutationObserver(() => document.querySelector("body > .jp-Dialog") && fillWindow(root, false));
  root.hexnbDialogs.observe(document.body, { childList: true });
}

// Makes a button or a link open another notebook, given its path from this one's folder.
function leadsTo(node, link, manager) {
  const here = (manager?.context?.path ?? "").split("/").map(encodeURIComponent).join("/");
  const path = decodeURIComponent(new URL(link, `file:///${here}`).pathname.slice(1));
  if (node.tagName === "A") node.href = link;
  // This is how Markdown's links are followed. A command in a widget would ask to be trusted first.
  const links = manager?.rendermime?.linkHandler;
  if (here && links) links.handleLink(node, path);
  else node.addEventListener("click", () => location.assign(link));
  return node;
}

// Scrolls down or up to the nearest exercise that is not solved. A notebook keeps cells that are
// far from sight off the page, so this looks a screen at a time.
function scrollToExercise(from, way) {
  const notebook = from.closest(".jp-WindowedPanel-outer") ?? document.scrollingElement;
  const place = (node) => node.getBoundingClientRect().top + notebook.scrollTop;
  const start = place(from);
  const look = (tries) => {
    const open = [...notebook.querySelectorAll(".hexnb-exercise:not(.hexnb-solved)")].filter((node) => node.offsetHeight && way * (place(node) - start) > 0);
    const found = open.at(way > 0 ? 0 : -1);
    if (found) return found.scrollIntoView({ block: "end" });
    notebook.scrollBy(0, way * notebook.clientHeight);
    if (tries) setTimeout(look, 150, tries - 1);
  };
  look(20);
}
