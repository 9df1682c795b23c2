"""Uses fishlab with every direct dependency at its lowest bound. See `make check-lowest`."""

import subprocess
import sys
import venv

from playwright.sync_api import expect

from harness.browser import play_to_the_end
from harness.servers import REPOSITORY, fishlab_server
from tests.browser.dashboard import open_tab
from tests.test_dependencies import DEPENDENCIES, lowest_bound

USE = """
import contextlib, importlib, pkgutil, fishlab
from fishlab.cli import main

for module in pkgutil.walk_packages(fishlab.__path__, "fishlab."):
    # These run only in the site's Python, or as programs.
    if not module.name.startswith(("fishlab.site.browser.", "fishlab.__main__")):
        importlib.import_module(module.name)
game = fishlab.Game("living-reef", seed=1)
while game.decision:
    game.choose(game.decision.options[0].id)
assert len(game.history()) and fishlab.figure(game, "energy").to_json()
assert len(fishlab.simulate(games=4)) and len(fishlab.experiment(cards={"heat": 2}, games=4))
with open("demo.csv", "w", encoding="utf-8") as demo, contextlib.redirect_stdout(demo):
    main(["demo-class"], standalone_mode=False)
for command in "report demo.csv", "simulate --games 200 --jobs 2":
    main(command.split(), standalone_mode=False)
"""


def test_it_imports_and_plays(page, tmp_path):
    venv.create(tmp_path / "python")
    python = tmp_path / "python/bin/python"
    pins = [f"{one.name}=={lowest_bound(one)}" for one in DEPENDENCIES]
    install = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile"]
    subprocess.run([*install, REPOSITORY, *pins], check=True)
    subprocess.run([python, "-c", USE], cwd=tmp_path, check=True)
    with fishlab_server(program=(python, "-m", "fishlab"), cwd=tmp_path) as server:
        page.goto(f"{server.url}/play?edition=indonesia&seed=1&rules=rounds:2")
        play_to_the_end(page)
        expect(page.locator(".js-plotly-plot").first).to_be_visible()
        page.goto(server.teacher_link())
        open_tab(page, "games")
        page.goto(f"{server.url}/prepare")
        page.wait_for_selector(".fl-prepare")
