"""Run by `make check-jupyterhub`, which installs the hub that this needs."""

from harness.browser import stall
from harness.browser_lessons import begin, progress_shown, work_until
from harness.servers import REPOSITORY, free_port, serving, wait_until


def test_a_lesson_through_a_hub(page, tmp_path):
    stall(page)
    hub, proxy = free_port(), free_port()
    with serving(
        *[
            "jupyterhub",
            "-f",
            REPOSITORY / "docs/teachers/jupyterhub_config.py",
            "--log-level=WARN",
        ],
        *["--JupyterHub.bind_url=http://127.0.0.1:{port}", f"--JupyterHub.hub_port={hub}"],
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy}",
        *["--JupyterHub.authenticator_class=dummy", "--JupyterHub.spawner_class=simple"],
        f"--SimpleLocalProcessSpawner.home_dir_template={tmp_path}/{{username}}",
        "--Spawner.args=--allow-root",
        cwd=tmp_path,
        is_ours=False,
    ) as server:
        wait_until(lambda: page.request.get(f"{server.url}/hub/login").ok)
        page.goto(server.url)
        page.get_by_label("Username").fill("ana")
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="What a reef needs").click()
        begin(page)
        work_until(page, "hand-in")
        assert "/user/ana/voila/render/lessons/" in page.url
        assert progress_shown(page).answers["explain"].written == ["Sunlight: 26 °C"] * 3
