// A student's page: ticks, where to carry on, and Hand in.

const TICKS = { solved: ["\u2713", "solved"], tried: ["\u25d0", "begun"], new: ["\u25cb", "not begun"] };

function ticksOf(ticks) {
  return el("span", "hexnb-ticks", ticks.map((tick) => {
    const label = `${tick.name}: ${TICKS[tick.is][1]}`;
    return attrs(el("span", `hexnb-tick-${tick.is}`, TICKS[tick.is][0]), { role: "img", "aria-label": label, title: label });
  }));
}

function carryOn(next, manager) {
  return next?.link && leadsTo(button({ key: "carry-on", label: `Carry on here: ${next.title}`, primary: true }, () => {}), next.link, manager);
}

// Gives the page, and the function that brings it up to date. What is being typed is left alone.
function progressPage(model, signal) {
  const root = el("div", "hexnb-progress");
  const manager = model.widget_manager;
  let asked = false;
  const send = (message, buffers = []) => {
    asked ||= message.t === "hand in";
    model.send(message, undefined, buffers);
  };
  // Every view gets the file, and only the one that asked saves it.
  const receive = ({ name }, [bytes]) => asked && ((asked = false), saveAs(name, bytes));
  // Exercises are solved in other widgets and other kernels, so look again on coming into sight.
  const sight = new IntersectionObserver(([entry]) => entry.isIntersecting && send({ t: "look" }));
  sight.observe(root);
  root.addEventListener("pointerenter", () => send({ t: "look" }));
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    sight.disconnect();
  });
  const lesson = ({ title, link, ticks }) =>
    el("div", "hexnb-lesson-row", link ? leadsTo(el("a", "", title), link, manager) : el("span", "", title), ticksOf(ticks));
  const builders = {
    head: ({ summary, next }) => el("div", "hexnb-progress-head", el("h2", "", `Your work: ${summary}`), carryOn(next, manager)),
    courses: (courses) => el("div", "hexnb-courses", courses.map(({ title, lessons }) => el("div", "", el("h3", "", title), lessons.map(lesson)))),
    said: ({ tone, text }) => attrs(el("p", `hexnb-progress-said hexnb-said-${tone}`, text), { role: "status" }),
    form: ({ student, games }) => {
      const name = attrs(el("input"), { maxlength: 80, autocomplete: "name", required: "", value: root.querySelector(".hexnb-student input")?.value || student });
      const boxes = games.map(({ key }) => attrs(el("input"), { type: "checkbox", value: key }));
      const handIn = () => name.reportValidity() && send({ t: "hand in", student: name.value, games: boxes.filter((box) => box.checked).map((box) => box.value) });
      const afresh = () => confirm("Clear this list, for another student at this machine? Hand in first, to keep your work.") && ((name.value = ""), send({ t: "start afresh" }));
      name.addEventListener("keydown", (event) => event.key === "Enter" && handIn());
      return el("div", "hexnb-hand-in",
        games.length > 0 && el("fieldset", "", el("legend", "", "Games to hand in too"), games.map(({ label }, i) => el("label", "", boxes[i], label))),
        el("div", "hexnb-row",
          el("label", "hexnb-student", "Your name", name),
          button({ key: "hand-in", label: "Hand in", primary: true }, handIn),
          button({ key: "upload", label: "Upload a hand-in to carry on", role: "upload" }, (_, file, bytes) => send({ t: "upload", name: file }, [bytes])),
          button({ key: "afresh", label: "Start afresh" }, afresh)),
        el("p", "hexnb-note hexnb-faint", "Hand in downloads one file with all your exercises. Binder keeps nothing, so do it each time before you leave."));
    },
  };
  const draw = ({ summary, next, courses, form, said }) =>
    refill(root, [["head", { summary, next }], ["courses", courses], ["form", form], ["said", said]], ([part, spec]) => builders[part](spec));
  return [root, draw];
}
