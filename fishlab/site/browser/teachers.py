"""Opens the teacher's pages. What only they import is in a payload that students never fetch."""

from fishlab.pages.host import Host
from fishlab.site.browser import routes
from fishlab.site.browser.host import Bridge


def bridge_to(route: str, host: Host) -> Bridge:
    if route == routes.TEACHER:
        from fishlab.site.browser.dashboard import DashboardBridge

        return DashboardBridge(host)
    if route == routes.PREPARE:
        from fishlab.pages.prepare.page import PreparePage

        return Bridge(PreparePage(routes.IN_THIS_SITE, host))
    from fishlab.pages.editor.page import EditorPage

    return Bridge(EditorPage(routes.IN_THIS_SITE, host, route.removeprefix(routes.EDIT)))
