"""Plain `fishlab serve`, as its teacher and another user of the computer meet it."""

import os
import re
import sys
from pathlib import Path
from subprocess import DEVNULL
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from websockets.exceptions import InvalidStatus

from harness.remote import Kernel, class_server, joined, new_session, open_kernel_socket
from harness.servers import fishlab_server, free_port, serving, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with fishlab_server(stdout=DEVNULL) as running:
        yield running


def signed_in(server):
    session = new_session()
    assert session.get(server.teacher_link(), allow_redirects=False).status_code == 302
    return session


def kernel_id(page):
    return re.search(r'"kernelId": "([^"]+)"', page.text)[1]


@pytest.mark.parametrize(
    "path",
    [
        "/teacher",
        "/prepare",
        "/edit/is-the-game-fair",
        "/edit/village-catch/",
        "/teacher?key=",
        "/teacher?key=WRONG",
    ],
)
def test_the_teachers_pages_need_the_key(server, path):
    page = new_session().get(server.url + path)
    assert (page.status_code, "kernelId" in page.text) == (403, False)


def test_the_key_leaves_the_address_and_the_rest_of_it_stays(server):
    reply = new_session().get(server.teacher_link("/play") + "&seed=3", allow_redirects=False)
    assert reply.headers["Location"] == "/play?seed=3"


@pytest.mark.parametrize("path", ["/lesson/village-catch", "/lesson/is-the-game-fair", "/play"])
def test_a_link_that_was_made_for_the_site_leads_to_the_same_page(server, path):
    reply = new_session().get(f"{server.url}{path}/?class=P3%20%26%204", allow_redirects=False)
    assert reply.headers["Location"] == f"{path}?class=P3+%26+4"


def test_the_whole_link_may_be_pasted_as_the_key(server):
    form = {"key": f" {server.teacher_link('/')}\n"}
    assert new_session().post(f"{server.url}/teacher", form, allow_redirects=False).is_redirect


@pytest.mark.parametrize("path", ["/teacher", "/"])
def test_no_kernel_of_the_teachers_is_open_to_another_user(server, path):
    teacher, other = signed_in(server), new_session()
    theirs = kernel_id(teacher.get(server.url + path))
    with pytest.raises(InvalidStatus, match="403"):
        open_kernel_socket(server.url, other, theirs)
    assert other.get(f"{server.url}/api/kernels/{theirs}").status_code == 403
    assert teacher.get(f"{server.url}/api/kernels/{theirs}").status_code == 200


def test_a_students_page_needs_no_key_and_its_kernel_is_unlisted_and_runs_no_code(server, tmp_path):
    session, marker = new_session(), tmp_path / "ran"
    kernel = Kernel(server.url, session, session.get(f"{server.url}/play").text, ())
    kernel.send("execute_request", {"code": f"open({str(marker)!r}, 'w')", "silent": False})
    kernel.wait_for(kernel.send("kernel_info_request", {}))
    assert not marker.exists()
    command_lines = [" ".join(one.cmdline()) for one in server.kernels()]
    assert command_lines
    assert kernel.id not in "".join(command_lines)


def test_a_new_key_signs_the_teachers_browsers_out_and_no_student(tmp_path):
    def opens(session, server):
        return session.get(f"{server.url}/prepare").status_code == 200

    with class_server(tmp_path, port=(port := free_port())) as server:
        old_link, teacher, student = server.teacher_link(), signed_in(server), joined(server, "Ana")
    with class_server(tmp_path, port=port) as server:
        assert opens(teacher, server)
    with class_server(tmp_path, "--new-key", port=port) as server:
        assert not opens(teacher, server)
        assert new_session().get(old_link).status_code == 403
        assert opens(signed_in(server), server)
        assert "data-socket" in student.get(server.url).text


@pytest.mark.parametrize("options", [[], ["--share", "--host", "127.0.0.1"]])
def test_the_browser_gets_the_printed_link_through_a_private_file(tmp_path, options):
    said, given = tmp_path / "said", tmp_path / "given"
    (tmp_path / "sitecustomize.py").write_text(
        f"import pathlib, webbrowser; webbrowser.open = pathlib.Path({str(given)!r}).write_text"
    )
    env = dict.fromkeys(["PYTHONPATH", "HOME", "USERPROFILE"], str(tmp_path))
    command = sys.executable, "-m", "fishlab", "serve", "--port", "{port}", "--data", tmp_path
    with said.open("w") as stdout, serving(*command, *options, env=env, stdout=stdout):
        address = wait_until(lambda: given.exists() and given.read_text())
        [link] = re.findall(r"http\S+\?key=\w+", said.read_text(errors="replace"))
        file = Path(url2pathname(urlsplit(address).path))
        assert link.partition("key=")[2] not in address
        assert f'url={link}"' in file.read_text()
        assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
        assert new_session().get(link, allow_redirects=False).is_redirect
    assert os.name == "nt" or not file.exists()
