"""A private JupyterLab on loopback, and a board in it driven by real mouse events."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import warnings
from contextlib import contextmanager

import nbformat
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
_CLOSE_NOTEBOOKS = """async () => {
    for (const widget of [...(window.jupyterapp?.shell.widgets("main") ?? [])]) {
        if (widget.context) widget.dispose();
    }
    await window.jupyterapp?.serviceManager.sessions.shutdownAll();
}"""
expect.set_options(timeout=30_000)


def awaited(page, script, arg=None, seconds=90):
    """Evaluate a function that gives a promise, for which Playwright would wait forever."""
    late = f"setTimeout(() => fail(Error('No answer in {seconds} s')), {seconds * 1000})"
    race = f"arg => Promise.race([({script})(arg), new Promise((_, fail) => {late})])"
    return page.evaluate(race, arg)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def _private_environment(home, token):
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "IPYTHONDIR": "ipython",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    return {**os.environ, **{k: str(home / v) for k, v in folders.items()}, "JUPYTER_TOKEN": token}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, log, env):
    """Start a server, and wait until it answers."""
    with log.open("w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(300):
            try:
                direct.open(url, timeout=2).close()
                break
            except OSError:
                time.sleep(0.2)
        else:
            raise RuntimeError(f"The server did not start:\n{log.read_text()}")
        yield
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def running_hexnb(home):
    """Start the `hexnb` command in a folder under `home`, and give its address and token."""
    port, token = free_port(), secrets.token_hex(16)
    url, env = f"http://127.0.0.1:{port}", _private_environment(home, token)
    command = [
        *(sys.executable, "-c", "import hexnb.cli; hexnb.cli.main()", str(home / "games")),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--ServerApp.port_retries=0", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with serving(command, f"{url}/api/status?token={token}", home / "lab.log", env):
        yield url, token


@contextmanager
def running_lab(home):
    """Start the `hexnb` command, and a browser to visit it."""
    with running_hexnb(home) as (url, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield Lab(home / "games", url, token, browser)


class Lab:
    def __init__(self, folder, url, token, browser):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser
        # Loading JupyterLab takes longer than most tests do, so they pass one page on.
        self._shared, self._shared_is_free = None, True

    def tidy(self):
        """Leave nothing of one test for the next to find."""
        kept = self._shared and self._shared.page
        for context in self.browser.contexts:
            for page in context.pages:
                awaited(page, _CLOSE_NOTEBOOKS)
            if kept not in context.pages:
                context.close()
        for left in ("data/hexnb", "settings/@jupyterlab/apputils-extension/themes"):
            for path in self.folder.parent.glob(f"{left}*"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        self._shared_is_free = True

    def go(self, path, size=(1366, 768), **context):
        viewport = {"width": size[0], "height": size[1]}
        notebook = Notebook(self.browser.new_context(viewport=viewport, **context).new_page())
        notebook.page.goto(f"{self.url}{path}?token={self.token}", timeout=90_000)
        return notebook

    def visit(self, path, **context):
        notebook = self.go(path, **context)
        notebook.wait_idle()
        return notebook

    def open(self, name, **context):
        path = f"/lab/workspaces/w{secrets.token_hex(4)}/tree/{name}"
        if context or not self._shared_is_free:
            return self.visit(path, **context)
        self._shared_is_free = False
        if self._shared:
            self._shared.errors.clear()
            self._shared.command("docmanager:open", path=name)
            try:
                self._shared.wait_idle(20_000)
                return self._shared
            except Timeout:  # The last test has left the page unable to show another notebook.
                self._shared.page.context.close()
        self._shared = self.visit(path)
        return self._shared

    def write(self, *cells):
        """Write a notebook of these cells, and name it."""
        name = f"n{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), self.folder / name)
        return name

    def run(self, *cells, **context):
        notebook = self.open(self.write(*cells), **context)
        notebook.command("notebook:run-all-cells")
        return notebook


class Notebook:
    def __init__(self, page):
        self.page, self.errors = page, []
        # The sizes of the messages that widgets send to the kernel, and that they get from it.
        self.sent, self.received = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("websocket", self._listen)

    def _listen(self, channel):
        def note(sizes, frame):
            if b"comm_msg" in (frame if isinstance(frame, bytes) else frame.encode()):
                sizes.append(len(frame))

        channel.on("framesent", lambda frame: note(self.sent, frame))
        channel.on("framereceived", lambda frame: note(self.received, frame))

    def wait_idle(self, timeout=90_000):
        status = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"() => {status} === 'idle'", timeout=timeout)

    def command(self, name, **args):
        awaited(
            self.page, "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, args]
        )

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_idle()

    def restart(self):
        awaited(self.page, f"() => {NOTEBOOK}.sessionContext.restartKernel()")
        self.wait_idle()

    def wait_listening(self):
        """Wait until a new kernel obeys. If ipykernel 7.0 has gone deaf, connect again."""
        answers = f"""() => Promise.race([
            {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code: '0'}}).done
                .then(reply => reply.content.status === 'ok', () => false),
            new Promise(late => setTimeout(late, 15000, false)),
        ])"""
        for _ in range(3):
            if awaited(self.page, answers):
                return
            warnings.warn("A new kernel did not answer, so the page connects again.", stacklevel=2)
            awaited(self.page, f"() => {NOTEBOOK}.sessionContext.session.kernel.reconnect()")
        raise AssertionError("The new kernel does not answer.")

    def python(self, code):
        """Run code in the notebook's kernel, and return what it printed."""
        printed, error = awaited(
            self.page,
            f"""async code => {{
                let printed = '', error = '';
                const kernel = {NOTEBOOK}.sessionContext.session.kernel;
                const job = kernel.requestExecute({{code}});
                job.onIOPub = ({{content: c}}) => {{
                    printed += c.text ?? '';
                    error += c.evalue ?? '';
                }};
                await job.done;
                return [printed.trim(), error];
            }}""",
            code,
        )
        assert not error, error
        return printed

    def start(self, code):
        """Run code in the notebook's kernel, and wait only until it has begun."""
        awaited(
            self.page,
            f"""code => new Promise(begun => {{
                const job = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
                job.onIOPub = ({{header}}) => header.msg_type === 'stream' && begun();
            }})""",
            f"print(flush=True)\n{code}",
        )

    def cells(self):
        return self.page.evaluate(
            f"() => {NOTEBOOK}.model.sharedModel.cells.map(c => [c.cell_type, c.source])"
        )

    def value(self, expression):
        return json.loads(self.python(f"import json; print(json.dumps({expression}))"))

    def board(self, index=0):
        return LiveBoard(self.page, self.page.locator(".hexnb-board").nth(index))


class LiveBoard:
    def __init__(self, page, root):
        self.page, self.root, self.tap = page, root, page.mouse.click
        self.watching = False
        self.prompt = root.locator(".hexnb-prompt")
        self.notice = root.locator(".hexnb-notice")
        self.panel = root.locator(".hexnb-details")
        root.wait_for(state="attached", timeout=90_000)  # The page itself may still be loading.
        root.evaluate("el => el.scrollIntoView({block: 'center'})")
        self._until(
            "(c => c?.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3])"
            "(el.querySelector('canvas'))"
        )

    def _until(self, condition):
        self.page.wait_for_function(
            f"el => {condition}", arg=self.root.element_handle(), timeout=20_000
        )

    def model(self, name):
        return self.root.evaluate("(el, name) => el.hexnb.model.get(name)", name)

    @contextmanager
    def answered(self, messages=1):
        """Wait until Python has dealt with the input. Unless `watching`, cut its show short."""
        before = self.model("answered")
        yield
        self._until(f"el.hexnb.model.get('answered') >= {before + messages}")
        if not self.watching:
            self.root.evaluate("el => el.hexnb.shows.end()")

    def point(self, name, dx=0, dy=0):
        """Pan a hex or a counter into sight, and find it on the screen."""
        return self.root.evaluate(
            """async (el, [name, dx, dy]) => {
                const {model, map} = el.hexnb;
                const piece = model.get('pieces').find(p => p.id === name);
                const place = model.get('sheet').places.find(p => p.hex === name);
                const {x, y} = piece ?? place;
                map.camera.reveal(x, y);
                map.camera.look(map.camera.x, map.camera.y);
                await new Promise(requestAnimationFrame);
                const box = map.el.getBoundingClientRect();
                const [px, py] = map.camera.toScreen(x + dx, y + dy);
                return [box.left + px, box.top + py];
            }""",
            [name, dx, dy],
        )

    def hover(self, name):
        self.page.mouse.move(*self.point(name))

    def click(self, *names, dx=0, dy=0):
        for name in names:
            with self.answered():
                self.tap(*self.point(name, dx, dy))

    def drag(self, name, to):
        self.point(to)
        with self.answered(2):
            self.page.mouse.move(*self.point(name))
            self.page.mouse.down()
            self.page.mouse.move(*self.point(to), steps=5)
            self.page.mouse.up()

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def press(self, *labels):
        for label in labels:
            with self.answered():
                self.button(label).first.click()

    def skip(self):
        """Hurry the computer, unless it has just finished, and wait for it."""
        skip = "el => (skip => (skip?.click(), !skip))(el.querySelector('[data-role=skip]'))"
        self.page.wait_for_function(
            skip, arg=self.root.element_handle(), polling=300, timeout=120_000
        )

    def color_at(self, name, layer=3, dx=0, dy=0):
        """Read one pixel of a canvas layer: 0 terrain, 1 scenery, 2 highlights, 3 counters."""
        return self.root.evaluate(
            """(el, [name, layer, dx, dy]) => {
                const {bounds: [left, top, right], places} = el.hexnb.model.get('sheet');
                const {x, y} = places.find(p => p.hex === name);
                const canvas = el.querySelectorAll('canvas')[layer];
                const k = canvas.width / (right - left);
                const at = [(x + dx - left) * k, (y + dy - top) * k];
                return [...canvas.getContext('2d').getImageData(...at, 1, 1).data];
            }""",
            [name, layer, dx, dy],
        )

    def wait_painted(self, name, layer=3, painted=True):
        for _ in range(200):
            if bool(self.color_at(name, layer)[3]) == painted:
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(
            f"Layer {layer} at {name} should{'' if painted else ' not'} be painted."
        )
