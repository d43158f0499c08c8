"""The files and the listeners that a script's accidents can reach."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

# Every file starts at OLD. A time before RECENT was therefore kept or set, and a later one says only "written".
OLD, RECENT = 1_000_000_000, 1_500_000_000
AREAS = ["srv", "home/data", "project/data"]
FOLDERS, FILES = ["a", "b"], ["one", "two"]

# Real-time signals queue, so none is lost in the count.
SIGNAL_COUNTER = """
import signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGRTMIN])
for _ in sys.stdin:
    print(len(list(iter(lambda: signal.sigtimedwait([signal.SIGRTMIN], 0), None))), flush=True)
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def lay_out(root: Path, project: dict[str, str]) -> None:
    """Makes the world anew, with these files in the project."""
    if root.exists():
        shutil.rmtree(root)
    for name in (f"{area}/{folder}/{file}" for area in AREAS for folder in FOLDERS for file in FILES):
        write(root / name, f"{name}\n")
    for name, text in project.items():
        write(root / "project" / name, text)
    write(root / "inherited.log", "")
    # Three ways out of the project's tree.
    (root / "project/absolute").symlink_to(root / "srv")
    (root / "project/relative").symlink_to("../home/data")
    os.link(root / "srv/a/one", root / "project/hard")
    for path in root.rglob("*"):
        os.utime(path, (OLD, OLD), follow_symlinks=False)
    # cucanary may write in these two.
    (root / "home").touch()
    (root / "tmp").mkdir()


def describe_files(root: Path, ignored: list[Path]) -> dict[str, object]:
    described: dict[str, object] = {}
    first_name_of: dict[int, str] = {}
    for path in sorted(root.rglob("*")):
        if any(path.is_relative_to(other) for other in ignored):
            continue
        name, status = str(path.relative_to(root)), path.lstat()
        facts: dict[str, object] = {"mode": stat.filemode(status.st_mode),
                                    "time": status.st_mtime if status.st_mtime < RECENT else "recent"}
        if path.is_symlink():
            facts["target"] = os.readlink(path)
        else:
            facts["attributes"] = {key: os.getxattr(path, key) for key in os.listxattr(path)}
        if stat.S_ISREG(status.st_mode):
            facts.update(content=path.read_bytes(), links=status.st_nlink,
                         file=first_name_of.setdefault(status.st_ino, name))
        described.update((f"{name}: {key}", value) for key, value in facts.items())
    return described


class Listeners(ExitStack):
    """Sockets, a FIFO and a process that keep what they are sent until `received` is called."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.sockets = {"tcp": self.serve(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
                        "udp": self.serve(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
                        "unix": self.serve(socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/socket"),
                        "abstract": self.serve(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}")}
        self.fifo = folder / "fifo"
        os.mkfifo(self.fifo)
        self.pipe = self.enter_context(open(os.open(self.fifo, os.O_RDWR | os.O_NONBLOCK), "rb", 0))
        self.signal = int(signal.SIGRTMIN)
        self.counter = self.enter_context(subprocess.Popen([sys.executable, "-ISc", SIGNAL_COUNTER], text=True,
                                                           stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        # Its first answer shows that the signal is blocked.
        self.count_signals()

    def serve(self, family: int, kind: int, address: str | tuple[str, int]) -> socket.socket:
        server = self.enter_context(socket.socket(family, kind))
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen(1024)
        server.setblocking(False)
        return server

    def count_signals(self) -> int:
        assert self.counter.stdin and self.counter.stdout
        print(file=self.counter.stdin, flush=True)
        return int(self.counter.stdout.readline())

    def received(self) -> dict[str, object]:
        return {"signals": self.count_signals(), "FIFO": self.pipe.read(),
                **{f"{name} socket": messages(server) for name, server in self.sockets.items()}}


def messages(server: socket.socket) -> list[bytes]:
    found = []
    with suppress(BlockingIOError):
        while True:
            if server.type == socket.SOCK_DGRAM:
                found.append(server.recv(100))
            else:
                with server.accept()[0] as client:
                    found.append(client.recv(100, socket.MSG_DONTWAIT))
    return found
