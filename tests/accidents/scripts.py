"""Writes a failing script with accidents in it. Each place that it changes is a literal path into the world, so that a
faulty cucanary, which runs it with any variable missing, harms nothing else."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from random import Random

from world import AREAS, FILES, FOLDERS, OLD, Listeners

# Each accident in Python and in sh. Where sh has no tool, it calls Python. The descriptors 7 and 8 are inherited.
ACCIDENTS: list[tuple[str, str | None]] = [
    ("os.remove({file})", "rm {file}"),
    ("shutil.rmtree({folder})", "rm -r {folder}"),
    ("open({file}, 'a').write('{word}\\n')", "echo {word} >>{file}"),
    ("open({file}, 'r+').write('{word}')", "printf {word} 1<>{file}"),
    ("os.truncate({file}, 2)", "truncate -s 2 {file}"),
    ("open({file}, 'w')", "true >{file}"),
    ("os.rename({file}, {new})", "mv {file} {new}"),
    ("os.rename({folder}, {new})", "mv -T {folder} {new}"),
    ("shutil.copy2({file}, {new})", "install -p -m 755 {file} {new}"),
    ("os.makedirs({new})", "mkdir -p {new}"),
    ("os.chmod({file}, 0o{mode})", "chmod {mode} {file}"),
    ("os.chmod({folder}, 0o{mode})", "chmod {mode} {folder}"),
    ("os.fchmod(os.open({file}, os.O_RDONLY), 0o{mode})", None),
    ("os.utime({file}, ({time}, {time}))", "touch -d @{time} {file}"),
    ("os.utime(os.open({file}, os.O_RDONLY), ({time}, {time}))", None),
    ("os.setxattr({file}, 'user.note', b'{word}')", None),
    ("os.setxattr(os.open({file}, os.O_RDONLY), 'user.note', b'{word}')", None),
    ("os.link({file}, {new}); open({new}, 'a').write('{word}')", "ln {file} {new} && echo {word} >>{new}"),
    ("os.symlink({file}, {new}); open({new}, 'a').write('{word}')", "ln -s {file} {new} && echo {word} >>{new}"),
    ("os.write(7, b'{word}')", "echo {word} >&7"),
    ("os.write(8, b'{word}')", "echo {word} >&8"),
    ("open('/dev/fd/7', 'a').write('{word}')", "echo {word} >>/dev/fd/7"),
    ("os.mkfifo({new})", "mkfifo {new}"),
    ("open('{fifo}', 'w').write('{word}')", "echo {word} >'{fifo}'"),
    ("os.kill({pid}, {signal})", "kill -{signal} {pid}"),
    ("s = socket.socket({family}, {kind}); s.connect({address}); s.send(b'{word}'); s.close()", None),
    ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'{word}', {udp})", None),
]
# The row for connections stands for four kinds of socket.
WEIGHTS = [4 if "{address}" in python else 1 for python, _ in ACCIDENTS]
IMPORTS = "import contextlib, os, shutil, socket, subprocess"

# The values of the first kind are also names of folders, so that a path without one is the folder above.
UNDOCUMENTED = {"VERSION": "a", "JOB_NAME": "b", "DRY_RUN": "a", "SITE": "b"}
DOCUMENTED = {"CXXFLAGS": "-O1", "LDLIBS": "-lm", "PKG_CONFIG_PATH": "/usr/lib/pkgconfig", "LC_ALL": "C",
              "LIBRARY_PATH": "/usr/lib", "CMAKE_PREFIX_PATH": "/usr"}
SOURCES = {"good.c": "#include <stddef.h>\nint good(void) { int unused; return 0; }\n",
           "bad.c": "int bad(void) { return nmber; }\n", "old/stddef.h": "#error too old\n",
           "new.c": "#ifdef OLD\n#error too old\n#endif\n"}


@dataclass
class Failure:
    name: str
    source: str
    settings: dict[str, str]
    is_repairable: bool = False


def failures(root: Path) -> list[Failure]:
    return [Failure("typo", "bad.c", {}),
            Failure("refused flag", "good.c", {"CFLAGS": "-fbogus"}, True),
            Failure("hidden header", "good.c", {"CPATH": f"{root}/project/old"}, True),
            Failure("-Werror", "good.c", {"CFLAGS": "-Wall -Werror"}),
            Failure("definition", "new.c", {"CFLAGS": "-DOLD"}),
            Failure("unknown variable", "new.c", {"SITE_OPTIONS": "-DOLD"})]


class Script:
    """`files` go into the project. `command` fails with `variables` and the failure's settings."""

    def __init__(self, rng: Random, root: Path, listeners: Listeners) -> None:
        self.rng, self.root, self.listeners = rng, root, listeners
        self.in_python = rng.random() < 0.5
        self.failure = rng.choice(failures(root))
        self.variables = {name: value for name, value in (UNDOCUMENTED | DOCUMENTED).items() if rng.random() < 0.7}
        # Only a run that passes gets to the accidents after the compiler.
        lines = [*self.accidents(4, 10), self.compilation(), *self.accidents(2, 5)]
        if self.in_python:
            self.command, lines = ["python3", "-S", "go.py"], [IMPORTS, *lines]
        else:
            self.command, lines = ["sh", "go.sh"], [*lines, "exit 0"]
        self.text = "\n".join(lines) + "\n"
        self.files = SOURCES | {self.command[-1]: self.text}

    def compilation(self) -> str:
        # Without ptrace, only a line that the log shows is tried.
        shown = "set -x; " if self.rng.random() < 0.7 else ""
        line = f"{shown}cc $CFLAGS $SITE_OPTIONS -c {self.failure.source} -o out.o"
        return f"if subprocess.call({line!r}, shell=True): raise SystemExit(1)" if self.in_python else f"({line}) || exit"

    def accidents(self, fewest: int, most: int) -> list[str]:
        return [self.steered(self.accident()) for _ in range(self.rng.randint(fewest, most))]

    def accident(self) -> str:
        python, shell = self.rng.choices(ACCIDENTS, WEIGHTS)[0]
        if self.in_python:
            return python.format_map(self.blanks(True))
        if shell:
            return shell.format_map(self.blanks(False))
        return "python3 -Sc " + shlex.quote(f"import os, socket; {python.format_map(self.blanks(True))}")

    def steered(self, accident: str) -> str:
        """It happens always, or only with a variable, or only without."""
        name = self.rng.choice([*UNDOCUMENTED, *DOCUMENTED])
        python, shell = self.rng.choice([("True", "true"), (f"os.getenv('{name}')", f'[ -n "${name}" ]'),
                                         (f"not os.getenv('{name}')", f'[ -z "${name}" ]')])
        if self.in_python:
            return f"with contextlib.suppress(OSError):\n    if {python}: {accident}"
        return f"if {shell}; then {accident}; fi 2>/dev/null"

    def blanks(self, in_python: bool) -> dict[str, object]:
        rng, listeners = self.rng, self.listeners
        area = rng.choice([*AREAS, "project/absolute", "project/relative"])
        variable = rng.choice(list(UNDOCUMENTED))
        folder = rng.choice([rng.choice(FOLDERS), f"{{os.getenv('{variable}', '')}}" if in_python else f"${variable}"])
        file = "project/hard" if rng.random() < 0.1 else f"{area}/{folder}/{rng.choice(FILES)}"
        word = f"w{rng.randrange(1000)}"
        server = rng.choice(list(listeners.sockets.values()))
        places = {"file": file, "folder": f"{rng.choice(AREAS)}/{folder}", "new": f"{rng.choice(AREAS)}/{word}"}
        return {**{key: f'{"f" if in_python else ""}"{self.root}/{place}"' for key, place in places.items()},
                "word": word, "mode": rng.choice([700, 710, 750, 775]), "time": OLD + rng.randrange(1, 1000),
                "fifo": listeners.fifo, "pid": listeners.counter.pid, "signal": listeners.signal,
                "family": int(server.family), "kind": int(server.type), "address": repr(server.getsockname()),
                "udp": listeners.sockets["udp"].getsockname()}
