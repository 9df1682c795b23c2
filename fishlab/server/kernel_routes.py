"""The pages that a kernel draws, and the teacher's key, which opens some of them."""

from hmac import compare_digest
from pathlib import Path
from urllib.parse import urlencode

from fishlab.classroom.live.class_session import typed_code
from fishlab.server.guards import FormPage
from fishlab.server.guesses import TooManyTriesError
from fishlab.server.kernels import ANYONE, TEACHER
from fishlab.server.launcher import Launch
from fishlab.server.settings import allow_shutdown


class KernelRoute(FormPage):
    """Open to all. With `?key=` in its address, it signs the teacher in first."""

    def initialize(self, notebook: Path) -> None:
        self.notebook = notebook

    async def get(self) -> None:
        await (self.post() if self.get_argument("key", "") else self.serve())

    async def serve(self) -> None:
        # Whoever can write to any page in the teacher's browser can act as the teacher.
        owner = TEACHER if self.is_teacher else ANYONE
        await self.send(await self.kernels.launch(owner, self.notebook))

    async def send(self, launch: Launch) -> None:
        allow_shutdown(self)
        self.set_header("Cache-Control", "no-store")
        async for piece in launch.html:
            self.write(piece)
            self.flush()

    async def post(self) -> None:
        guesses, key = self.settings["key_guesses"], self.settings["teachers_key"].encode()
        typed = typed_code(self.get_argument("key", "").rpartition("key=")[2]).encode()
        try:
            is_right = await self.judge(guesses, lambda: compare_digest(typed, key))
        except TooManyTriesError as error:
            return self.show("sign-in", 429, problem=str(error))
        if not is_right:
            problem = "That is not the teacher’s key."
            return self.show("sign-in", self.status_of_refusal(guesses), problem=problem)
        self.remember_teacher()
        # Takes the key out of the address bar, which may be on the projector.
        rest = {name: one for name, one in self.request.query_arguments.items() if name != "key"}
        return self.redirect(f"{self.request.path}?{urlencode(rest, doseq=True)}".rstrip("?"))


class TeacherRoute(KernelRoute):
    async def serve(self) -> None:
        if self.is_teacher:
            await super().serve()
        else:
            self.show("sign-in", 403)
