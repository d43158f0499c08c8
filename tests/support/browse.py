"""Usage: browse.py ODD-TEXT

Uses the pages of tests/scenarios/site/publish.sh in headless Chromium, through its debugging pipe.
"""
import base64
import json
import os
import subprocess
import sys


class Browser:
    def __init__(self):
        to_read, self.to_write = os.pipe()
        from_read, from_write = os.pipe()
        self.process = subprocess.Popen(
            ["bash", "-c", f'exec "$@" 3<&{to_read} 4>&{from_write}', "-", "chromium", "--headless", "--no-sandbox",
             "--disable-gpu", "--disable-background-networking", "--remote-debugging-pipe", "--user-data-dir=profile"],
            pass_fds=(to_read, from_write), stderr=subprocess.DEVNULL)
        os.close(from_write)
        self.answers, self.pending, self.events, self.session = from_read, b"", [], None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.pending:
            self.pending += os.read(self.answers, 1 << 20) or sys.exit("Chromium ended")
        message, self.pending = self.pending.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        session = {"sessionId": self.session} if self.session else {}
        os.write(self.to_write, json.dumps({"id": 1, "method": method, "params": params, **session}).encode() + b"\0")
        while "id" not in self.receive():
            pass
        return self.events[-1]["result"]

    def open(self, page, width=1100, height=800, scheme="light", scripts=True):
        """Fails if the page loads anything else, logs an error or is wider than the screen."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events = []
        self.call("Page.navigate", url=f"file://{os.getcwd()}/{page}")
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.receive()
        seen = [event.get("method") for event in self.events]
        assert seen.count("Network.requestWillBeSent") == 1, self.events
        assert not {"Runtime.exceptionThrown", "Log.entryAdded"} & set(seen), self.events
        assert self.value("document.documentElement.scrollWidth <= innerWidth"), f"{page} is too wide"

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True, userGesture=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def visible(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].filter(e => e.offsetParent).map(e => e.innerText)")

    def choose(self, name, value):
        self.value(f"filters.{name}.value = '{value}'; filters.dispatchEvent(new Event('change'))")

    def save_picture(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def close(self):
        self.process.terminate()
        self.process.wait()


def use_site(browser):
    lines, background = ".stack .line:first-child code", "getComputedStyle(document.body).backgroundColor"
    browser.open("site.html")
    everything = browser.visible(lines)
    assert len(everything) == len(browser.visible(".grid a")) == 6, everything
    assert browser.value("new Set([...document.querySelectorAll('.grid a')].map(e => getComputedStyle(e).color)).size") == 3
    assert any("host-gcc-too-new" in cell for cell in browser.visible(".grid a"))
    light = browser.value(background)

    browser.choose("gpu", "sm_70")
    browser.choose("verdict", "pass")
    assert browser.visible(lines) == ["module load CUDA/12.4"]
    assert len(browser.visible(".grid a:not(.dimmed)")) == 1
    browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    browser.call("Emulation.setFocusEmulationEnabled", enabled=True)
    browser.value("copy(document.querySelector('.stack:not([hidden]) button'))")
    assert browser.value("navigator.clipboard.readText()") == "module load CUDA/12.4"

    browser.open("site.html?gpu=sm_100", scheme="dark")
    assert browser.visible(lines) == ["module load GCC/15 CUDA/13.2", "module load CUDA/13.2"]
    assert browser.value(background) != light

    browser.open("site.html", width=360, scripts=False)
    assert browser.visible(lines) == everything and not browser.visible("button, select")
    assert any("host-gcc-too-new" in cause for cause in browser.visible("summary"))


def main(odd):
    browser = Browser()
    try:
        use_site(browser)
        for page in ("check", "refused", "stacks", "machines"):
            browser.open(f"{page}.html", width=360)
            assert odd in browser.value("document.querySelector('main').textContent"), page
            assert browser.value("document.images.length") == 0, page
    finally:
        browser.close()


if __name__ == "__main__":
    main(sys.argv[1])
