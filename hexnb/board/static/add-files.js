// ipywidgets' own button sends all its files in one message, and a class's are too much for that.
const PIECE = 4e6;

function render({ model, el: host }) {
  const input = attrs(el("input"), { type: "file", multiple: "" });
  input.addEventListener("change", async () => {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      for (let at = 0; at === 0 || at < file.size; at += PIECE) {
        const bytes = await file.slice(at, at + PIECE).arrayBuffer();
        model.send({ name: file.name, size: file.size, at, is_last: file === files.at(-1) }, undefined, [bytes]);
      }
    }
  });
  const add = el("button", "jupyter-widgets jupyter-button widget-button mod-primary", "Add files");
  add.addEventListener("click", () => input.click());
  host.append(add);
}

export default { render };
