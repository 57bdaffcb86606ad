// What the board and the launcher need of the notebook around them.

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
