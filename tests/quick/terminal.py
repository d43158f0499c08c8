"""Usage: terminal.py TEST [WRAPPER...]

For foreground.sh: types at a command that runs under WRAPPER on a terminal, as a job of a shell.
Every test but killed_pager passes with no wrapper too.
"""

import os
import pty
import select
import shlex
import signal
import subprocess
import sys
import termios
import time

PATIENCE = 10
LEAVE_SCREEN = "\033[?1049l"
# What the shell does after the job: it reads a line, as it would the next command.
THEN_READ = 'echo "status $?"; read -r line; echo "shell got $line."'


class Terminal:
    def __init__(self, script):
        """The script says `run` for the wrapper."""
        self.screen = b""
        self.seen = 0
        environment = {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR")} | {"TERM": "xterm"}
        self.shell, self.master = pty.fork()
        if self.shell == 0:
            script = script.replace("run ", shlex.join(sys.argv[2:]) + " ")
            os.execvpe("sh", ["sh", "-mc", script + "; read -r line"], environment)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            print("The screen ends with:", self.screen[-500:])
        os.close(self.master)
        os.waitpid(self.shell, 0)

    def wait_until(self, is_true, what):
        limit = time.monotonic() + PATIENCE
        while not is_true():
            assert time.monotonic() < limit, f"no {what}"
            if select.select([self.master], [], [], 0.02)[0]:
                self.screen += os.read(self.master, 65536)

    def expect(self, text):
        self.wait_until(lambda: text.encode() in self.screen[self.seen :], repr(text))
        self.seen = self.screen.index(text.encode(), self.seen) + len(text)

    def type(self, text):
        os.write(self.master, text.encode())

    def is_usual(self):
        usual = termios.ICANON | termios.ECHO
        return termios.tcgetattr(self.master)[3] & usual == usual

    def expect_pager(self, text):
        self.expect(text)
        self.wait_until(lambda: not self.is_usual(), "modes for single keys")

    def expect_end(self, status=0):
        self.expect(f"status {status}")
        assert self.is_usual(), "the modes are not restored"


def pages(command, last_keys="qahead\n"):
    with Terminal(f"run {command}; {THEN_READ}") as terminal:
        terminal.expect_pager("line 10")
        terminal.type(" ")
        terminal.expect("line 35")
        terminal.type(last_keys)
        terminal.expect_end()
        if "ahead" in last_keys:
            terminal.expect("shell got ahead.")


def less():
    pages("less text")


def more():
    # It takes several keys at once, with or without a wrapper.
    pages("more text", "q")


def git_log():
    subprocess.run("git init -q && git -c user.name=a -c user.email=a@b commit -q --allow-empty -F text", shell=True)
    pages("git -c core.pager=less log")


def takes_a_key(command, key, answer, status=0):
    with Terminal(f"run {command}; {THEN_READ}") as terminal:
        terminal.expect_pager("ready")
        terminal.type(key)
        terminal.expect(answer)
        terminal.expect_end(status)


def python(program):
    return "python3 -c " + shlex.quote(program)


def polling_pager():
    program = """import os, select, termios, tty
usual = termios.tcgetattr(2)
tty.setcbreak(2)
print('ready')
select.select([2], [], [])
print(os.read(2, 9))
termios.tcsetattr(2, termios.TCSANOW, usual)"""
    takes_a_key(python(program), "\033[B", r"b'\x1b[B'")


def prompts():
    script = 'echo ready; read a; read b </dev/tty; read c <&2; cat <&2; echo "[$a $b $c]"; sleep 0.5'
    with Terminal(f"run sh -c {shlex.quote(script)}; {THEN_READ}") as terminal:
        terminal.expect("ready")
        terminal.type("one\ntwo\nthree\n\004ahead\n")
        terminal.expect("[one two three]")
        terminal.expect_end()
        terminal.expect("shell got ahead.")
        assert terminal.screen.count(b"three") == 2, "an answer is echoed twice"


def curses():
    program = "import curses; print('key', curses.wrapper(lambda s: (s.addstr('ready'), s.getkey())[1]))"
    takes_a_key(python(program), "x", "key x")


def killed_pager():
    script = "stty -icanon -echo <&2; echo ready; echo key $(head -c 1 <&2); kill -KILL $$"
    takes_a_key("sh -c " + shlex.quote(script), "x", "key x", 128 + signal.SIGKILL)


def ctrl_z():
    with Terminal(f"run less text; {THEN_READ}; fg; {THEN_READ}") as terminal:
        terminal.expect_pager("line 10")
        # less misses the signal unless it has begun to read.
        time.sleep(0.3)
        terminal.type("\032")
        terminal.expect(LEAVE_SCREEN)
        terminal.expect_end(128 + signal.SIGTSTP)
        terminal.type("go on\n")
        terminal.expect_pager("line 10")
        terminal.type("q")
        terminal.expect_end()


def in_the_background():
    """Its job is not stopped while keys wait, and takes none."""
    with Terminal(f"echo ready; run sleep 0.5 & wait $!; {THEN_READ}") as terminal:
        terminal.expect("ready")
        terminal.type("ahead\n")
        terminal.expect_end()
        terminal.expect("shell got ahead.")
    with Terminal(f"run less text & sleep 1; {THEN_READ}; fg; {THEN_READ}") as terminal:
        terminal.expect_end()
        terminal.type("go on\n")
        terminal.expect("shell got go on.")
        terminal.wait_until(lambda: not terminal.is_usual(), "modes for single keys")
        terminal.type("q")
        terminal.expect_end()


with open("text", "w", encoding="ascii") as text:
    text.writelines(f"line {number}\n" for number in range(200))
globals()[sys.argv[1]]()
