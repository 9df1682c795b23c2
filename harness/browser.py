"""Driving our pages in Chromium."""

import os
import shutil
from pathlib import Path

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Nothing can leave this computer.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
MOST_CLICKS = 500
IDLE = "!document.querySelector('.fl-page[aria-busy]')"


def find_chromium(playwright):
    names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return os.environ.get("FISHLAB_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def stall(page, message="update_states", seconds=2.3):
    """Freezes the page once, as a busy computer would, when that message reaches it."""
    page.add_init_script(f"""
        window.WebSocket = class extends WebSocket {{
          constructor(...given) {{
            super(...given);
            this.addEventListener("message", ({{ data }}) => {{
              const text = typeof data === "string" ? data : new TextDecoder().decode(data);
              if (window.stalls || !text.includes("{message}")) return;
              window.stalls = 1;
              for (const end = Date.now() + {seconds * 1000}; Date.now() < end; );
            }});
          }}
        }};""")


def stall_loading(page, script):
    """The same, while the page loads its `script`th module from text. The first is a widget's."""
    page.add_init_script(f"""
        const addressOf = URL.createObjectURL;
        let scripts = 0;
        URL.createObjectURL = (blob) => {{
          if (blob.type === "text/javascript" && ++scripts === {script}) {{
            window.stalls = 1;
            for (const end = Date.now() + 2300; Date.now() < end; );
          }}
          return addressOf(blob);
        }};""")


def click(page, selector):
    page.locator(selector).first.click()
    page.wait_for_function(IDLE)


def press(page, key):
    page.keyboard.press(key)
    page.wait_for_function(IDLE)


def download_from(page, selector):
    with page.expect_download() as download:
        click(page, selector)
    return Path(download.value.path()).read_bytes()


def play_to_the_end(page):
    page.wait_for_selector(".fishlab-option")
    for _ in range(MOST_CLICKS):
        if page.locator(".fishlab-result").count():
            return
        click(page, ".fishlab-option[data-autofocus]")
    raise AssertionError("the game does not end")
