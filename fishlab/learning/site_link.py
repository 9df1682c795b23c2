"""A link to a page of any copy of the site, made from somewhere else."""

import re
from collections.abc import Mapping

from fishlab.learning.class_link import query_of
from fishlab.refusal import Refusal

_ADDRESS = re.compile(
    r"(?:(https?)://)?([\w-]+(?:\.[\w-]+)+|localhost|[\w-]+(?=:\d))(:\d+)?(/[^\s?#]*)?([?#]\S*)?"
)
# People copy the address of whichever page they have open.
_A_PAGE = re.compile(
    r"(/(prepare|teacher|play|explore|join|(lesson|edit)/[^/]+))?(/index\.html|/)?$"
)


def site_link(typed: str, route: str, settings: Mapping[str, str]) -> str:
    """`typed` is the address of a site, or of the one file on a web host."""
    if not (found := _ADDRESS.fullmatch(typed.strip())):
        raise Refusal("Give the site’s address, such as https://my-school.github.io/fishlab/.")
    if found[2] in ("mybinder.org", "github.com"):
        raise Refusal(f"{found[2]} is not a fishlab site. Give the address that students open.")
    # A class server has a port, and no certificate.
    scheme = found[1] or ("http" if found[3] else "https")
    host = f"{scheme}://{found[2]}{found[3] or ''}"
    path = _A_PAGE.sub("", found[4] or "", count=1)
    if path.endswith(".html"):
        students_file = path.replace("fishlab-teacher.html", "fishlab.html")
        return host + students_file + query_of({"page": route, **settings})
    # Some web hosts do not find a folder's page by themselves.
    index = "index.html" if (found[4] or "").endswith("/index.html") else ""
    return f"{host}{path}/{'' if route == 'home' else route + '/'}{index}{query_of(settings)}"
