"""Runs the workflow's build in a fresh clone and a clean Python. See `make check-workflow`."""

import os
import subprocess
import venv

import yaml
from playwright.sync_api import expect

from fishlab.content.copies import copy_lessons
from harness.browser import click
from harness.browser_lessons import step_shown
from harness.servers import REPOSITORY
from harness.static_host import static_host
from harness.student import FIRST, UNIT, Student
from tests.browser.test_installed import commit_all, committed_copy
from tests.later_release import ask_another_question


def test_the_build_job_makes_what_it_uploads(page, tmp_path):
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/site.yml").read_bytes())
    steps, clone = workflow["jobs"]["build"]["steps"], committed_copy(tmp_path / "clone")
    list(copy_lessons(clone / "my-lessons"))
    plan = clone / f"my-lessons/data/lessons/{FIRST}.toml"
    plan.write_text(plan.read_text().replace(UNIT[FIRST].plan.title, "Our own reef"))
    ask_another_question(clone / "my-lessons", "earlier")
    earlier = Student(folder=clone / "my-lessons").work_until("predict").kept
    commit_all(clone)
    ask_another_question(clone / "my-lessons", "later")
    commit_all(clone)
    venv.create(tmp_path / "python", with_pip=True)
    env = os.environ | {
        "PATH": f"{tmp_path / 'python/bin'}{os.pathsep}{os.environ['PATH']}",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    for command in (step["run"] for step in steps if "run" in step):
        subprocess.run(["bash", "-e", "-c", command], cwd=clone, env=env, check=True)

    uploads = (one["with"]["path"] for one in steps if "upload" in one.get("uses", ""))
    [site], [teachers_file, one_file] = (sorted(clone.glob(path)) for path in uploads)
    with static_host(site) as host:
        for home in host.url, one_file.as_uri():
            page.goto(home)
            page.get_by_role("link", name="Our own reef").click()
            page.get_by_label("Paste your progress code").fill(earlier)
            click(page, "[data-action=paste]")
            assert step_shown(page) == "predict"
    page.goto(teachers_file.as_uri())
    expect(page.get_by_role("link", name="Class results")).to_be_visible()
