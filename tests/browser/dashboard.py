"""Using the dashboard in a real browser."""

from harness.browser import click, download_from
from harness.classes import parsed


def choose_files(page, purpose, files, confirm=True):
    given = [
        {"name": n, "mimeType": "text/plain", "buffer": content} for n, content in files.items()
    ]
    page.locator(f"[data-purpose={purpose}]").set_input_files(given)
    if purpose == "work" and confirm:
        click(page, "[data-action=confirm-import]")


def downloaded(page, kind):
    return parsed(download_from(page, f"[data-action=download-grades][data-value={kind}]").decode())


def open_tab(page, tab):
    click(page, f"[data-action=tab][data-value={tab}]")
