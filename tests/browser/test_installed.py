"""The package must work away from its checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.browser import play_to_the_end
from harness.servers import REPOSITORY, fishlab_server


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], check=True)


def committed_copy(folder):
    """Of the files as they are now, since pip would install the checkout's last commit."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    commit_all(folder)
    return folder


def commit_all(folder):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init", "-q"], ["add", "."], [*author, "commit", "-qm", "As it is now"]:
        subprocess.run(["git", *command], cwd=folder, check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_game(page, tmp_path, source):
    if source == "wheel":
        pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, REPOSITORY)
        [package] = tmp_path.glob("*.whl")
    elif shutil.which("git") and (REPOSITORY / ".git").exists():
        package = f"git+{committed_copy(tmp_path / 'repository').as_uri()}"
    else:
        pytest.skip("not a git checkout")
    site = tmp_path / "site"
    pip("install", "--no-deps", "--no-build-isolation", "--target", site, package)
    assert (site / "share/jupyter/voila/templates/fishlab/index.html.j2").is_file()
    assert (site / "fishlab/lessons/what-a-reef-needs.guide.md").is_file()
    for installed in (site / "fishlab").rglob("*.py"):
        assert installed.read_bytes() == (REPOSITORY / installed.relative_to(site)).read_bytes()
    env = {"PYTHONPATH": str(site), "JUPYTER_PATH": str(site / "share" / "jupyter")}
    with fishlab_server(cwd=tmp_path, env=env) as server:
        page.goto(f"{server.url}/play?edition=indonesia&seed=1&rules=rounds:2")
        play_to_the_end(page)
        assert [Path(kernel.cwd()) for kernel in server.kernels()] == [site / "fishlab/notebooks"]
