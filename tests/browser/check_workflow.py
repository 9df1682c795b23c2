"""Runs the workflow's build in a fresh clone and a clean Python. See `make check-workflow`."""

import os
import subprocess
import venv

import yaml
from playwright.sync_api import expect

from fishlab.learning.catalogue import copy_lessons
from tests.browser.harness import REPOSITORY
from tests.browser.lessons import begin
from tests.browser.test_installed import committed_copy
from tests.static_host import static_host
from tests.student import FIRST, UNIT


def test_the_build_job_makes_what_it_uploads(page, tmp_path):
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/site.yml").read_bytes())
    steps, clone = workflow["jobs"]["build"]["steps"], committed_copy(tmp_path / "clone")
    list(copy_lessons(clone / "my-lessons"))
    plan = clone / f"my-lessons/data/lessons/{FIRST}.toml"
    plan.write_text(plan.read_text().replace(UNIT[FIRST].plan.title, "Our own reef"))
    venv.create(tmp_path / "python", with_pip=True)
    env = os.environ | {
        "PATH": f"{tmp_path / 'python/bin'}{os.pathsep}{os.environ['PATH']}",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    for command in (step["run"] for step in steps if "run" in step):
        subprocess.run(["bash", "-e", "-c", command], cwd=clone, env=env, check=True)

    site, one_file = (
        clone / one["with"]["path"] for one in steps if "upload" in one.get("uses", "")
    )
    with static_host(site) as host:
        for home in host.url, one_file.as_uri():
            page.goto(home)
            page.get_by_role("link", name="Our own reef").click()
            begin(page)
            expect(page.locator(".fl-question").first).to_be_visible()
