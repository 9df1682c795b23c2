"""Students who reach a real server over HTTP and a WebSocket, with no browser."""

import html
import json
import re
import time
from base64 import b64encode
from contextlib import contextmanager
from subprocess import DEVNULL
from uuid import uuid4

import requests
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from websockets.sync.client import connect

from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.store import Store
from fishlab.pages.page import MAIN
from harness.servers import fishlab_server
from harness.student import FIRST, LESSONS, Student


@contextmanager
def class_server(data, *options, assign=FIRST, **where):
    """On loopback, with a lesson open. Its `live` does what the teacher's page would."""
    opening = ["--lesson", assign, "--class", "Period 3"] if assign else []
    sharing = ["--share", "--host", "127.0.0.1", "--data", data]
    with fishlab_server(*sharing, *opening, *options, **({"stdout": DEVNULL} | where)) as server:
        server.live = LiveClass(Store(data))
        # It listens a moment before it is ready.
        new_session().get(f"{server.url}/join")
        yield server


def new_session():
    session = requests.Session()
    session.trust_env = False
    return session


def joined(server, name, code=None):
    session = new_session()
    form = {"code": code or server.live.secret("join code"), "name": name, "afresh": "yes"}
    assert session.post(f"{server.url}/join", form, allow_redirects=False).status_code == 302
    return session


def open_socket(address, session, **options):
    cookies = "; ".join(f"{name}={value}" for name, value in session.cookies.items())
    options |= {"max_size": None, "open_timeout": 120, "ping_interval": None, "proxy": None}
    return connect(
        f"ws{address[4:]}", additional_headers={"Cookie": cookies}, **options
    ).__enter__()


class PageSocket:
    """The socket behind one loaded page."""

    def __init__(self, url, session, page):
        self.address = url + json.loads(re.search(r"data-socket='(.*)'", page)[1])["address"]
        self.socket = open_socket(self.address, session)

    def carry(self, part, message, contents):
        files = [b64encode(content).decode() for content in contents]
        return [(part, reply) for reply in self.ask(json.dumps(message | {"files": files}))]

    def ask(self, text):
        """The replies, after any news from a table that came first."""
        self.socket.send(text)
        replies = []
        while not any("answers" in reply for reply in replies):
            replies += self.listen()
        return replies

    def listen(self):
        return json.loads(self.socket.recv(120))


class Kernel:
    """The kernel behind one loaded page, whose screens are those of `parts`."""

    def __init__(self, url, session, page, parts):
        self.id = re.search(r'"kernelId": "([^"]+)"', page)[1]
        models = dict.fromkeys(re.findall(r'"model_id": "(\w+)"', html.unescape(page)))
        self._models = dict(zip(parts, models, strict=False))
        self.socket = open_kernel_socket(url, session, self.id)
        # What a real page asks for first: the state of every widget.
        control = uuid4().hex
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, version="1.0.0")
        self.wait_for(
            self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        )

    def carry(self, part, message, _contents=()):
        content = {"comm_id": self._models[part], "data": {"method": "custom", "content": message}}
        parts = {model: name for name, model in self._models.items()}
        frames = self.wait_for(self.send("comm_msg", content))
        return [(parts[model], frame) for model, frame in frames]

    def send(self, kind, content, channel="shell", **metadata):
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self.id, "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata, content)]
        self.socket.send(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def wait_for(self, message_id):
        """The frames that come until the kernel has dealt with that message."""
        frames = []
        while True:
            _, parts = deserialize_msg_from_ws_v1(self.socket.recv(120))
            parent, content = json.loads(parts[1]), json.loads(parts[3])
            if frame := content.get("data", {}).get("state", {}).get("_frame"):
                frames.append((content["comm_id"], frame))
            idle = content.get("execution_state") == "idle"
            if idle and parent.get("msg_id") == message_id:
                return frames


def open_kernel_socket(url, session, kernel_id, protocols=("v1.kernel.websocket.jupyter.org",)):
    address = f"{url}/api/kernels/{kernel_id}/channels?session_id={uuid4()}"
    return open_socket(address, session, subprotocols=protocols)


class RemoteStudent(Student):
    """On whichever host the server gives them. `on_page` is called once the page has loaded."""

    def __init__(self, url, session, path="/", lesson=LESSONS[FIRST], on_page=None, **arrival):
        self.lesson, self.session = lesson, session
        page = session.get(url + path)
        page.raise_for_status()
        if on_page:
            on_page()
        if "kernelId" in page.text:
            self.host = Kernel(url, session, page.text, (MAIN, *lesson.steps))
        else:
            self.host = PageSocket(url, session, page.text)
        self.arrive(self.host.carry, {"paged": True} | arrival)

    def hear(self):
        """Waits for a frame that they did not ask for."""
        while not (frames := self.host.listen()):
            pass
        self.take((MAIN, frame) for frame in frames)

    def settle(self):
        """Other processes do the work, so this polls no faster than a browser."""
        while busy := self.busy_parts:
            time.sleep(0.25)
            self.send(part=busy[0], type="poll")
