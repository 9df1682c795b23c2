"""The supports in a tab's link. They go to the first student who works there, and nobody after."""

from fishlab.learning.progress import Progress
from fishlab.learning.supported_work import give, in_force, setting_of
from fishlab.learning.supports import LARGER_TEXT, LINK_KEY, supports_in
from fishlab.pages import markup


class SupportedLink:
    def __init__(self) -> None:
        self._setting, self._is_used = "", False

    def read(self, link: dict[str, str]) -> None:
        """Takes the setting out of `link`, so that no link on the page passes it on."""
        self._setting, self._is_used = "", False
        setting = link.pop(LINK_KEY, "").strip().lower()
        supports_in(setting)
        self._setting = setting

    def is_new_to(self, progress: Progress) -> bool:
        return self._setting not in ("", setting_of(progress))

    def give_to(self, progress: Progress) -> None:
        if self._setting:
            give(progress, self._setting)
            self._setting, self._is_used = "", True

    def html(self, progress: Progress | None) -> str:
        """For the end of the page's main part."""
        is_larger = LARGER_TEXT in (in_force(progress) if progress else supports_in(self._setting))
        if not (is_larger or self._is_used):
            return ""
        used = LINK_KEY * self._is_used
        return markup.render("lesson/supported", is_larger=is_larger, used_setting=used)
