#include "run/keys.h"

#include "base/file.h"
#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No event says that the command has started to read, so it is polled at these intervals. */
enum { IDLE_MILLISECONDS = 50, PAGER_MILLISECONDS = 10 };
static const double unclaimed_seconds = 0.3;

bool terminal_is_ours(int terminal)
{
    const pid_t owner = tcgetpgrp(terminal);
    return owner <= 0 || owner == getpgrp();
}

static int open_anew(const char *path)
{
    return path ? open(path, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
}

Keys keys_open(int terminal, int feed)
{
    Keys keys = {.real = -1, .pseudo = open_anew(ptsname(feed)), .feed = feed};
    /* After su, the terminal's own name is another user's. */
    if (keys.pseudo >= 0 && tcgetattr(keys.pseudo, &keys.at_start) == 0)
        keys.real = open_anew(tcgetpgrp(terminal) >= 0 ? "/dev/tty" : ttyname(terminal));
    return keys;
}

static bool modes_are_alike(const struct termios *one, const struct termios *other)
{
    return one->c_iflag == other->c_iflag && one->c_oflag == other->c_oflag &&
           (one->c_lflag | EXTPROC) == (other->c_lflag | EXTPROC) && !memcmp(one->c_cc, other->c_cc, sizeof one->c_cc);
}

void keys_restore_modes(Keys *keys)
{
    if (keys->is_lent && terminal_is_ours(keys->real))
        tcsetattr(keys->real, TCSANOW, &keys->usual);
    keys->is_lent = false;
}

/* curses needs this too: it sets the modes of standard output, and reads standard input. */
static void lend_modes(Keys *keys, struct termios wanted)
{
    if (!keys->is_lent && tcgetattr(keys->real, &keys->usual) != 0)
        return;
    wanted.c_cflag = keys->usual.c_cflag;
    wanted.c_lflag &= ~(tcflag_t)EXTPROC;
    wanted.c_oflag = keys->usual.c_oflag & (wanted.c_oflag | OPOST);
    if (!keys->is_lent || !modes_are_alike(&wanted, &keys->lent))
        tcsetattr(keys->real, TCSANOW, &wanted);
    keys->lent = wanted;
    keys->is_lent = true;
}

static bool has_input(int terminal)
{
    return poll(&(struct pollfd){terminal, POLLIN}, 1, 0) > 0;
}

/* Linux lets one process read a terminal at a time, so even a read of nothing is refused while another one waits. */
static bool has_reader(int terminal)
{
    char nothing;
    return read(terminal, &nothing, 0) < 0 && errno == EAGAIN;
}

/* has_reader cannot see a pager that waits in poll(), so a key that nobody has read for a while is moved too. */
static bool key_is_wanted(Keys *keys, bool by_line)
{
    const bool is_waiting = has_input(keys->real) && !has_input(keys->pseudo);
    if (!is_waiting || by_line)
        keys->unclaimed_since = clock_now();
    return is_waiting && (has_reader(keys->pseudo) || clock_now() - keys->unclaimed_since > unclaimed_seconds);
}

/* One line, or one key: what is typed after a pager's q is for the shell. */
static void move_input(Keys *keys, struct termios modes)
{
    enum { ESCAPE = 033, LONGEST_KEY = 8 };
    char input[4096];
    ssize_t count = read(keys->real, input, modes.c_lflag & ICANON ? sizeof input : 1);
    if (count == 1 && *input == ESCAPE && has_input(keys->real)) {
        const ssize_t rest = read(keys->real, input + 1, LONGEST_KEY - 1);
        count += rest > 0 ? rest : 0;
    }
    if (count == 0)
        input[count++] = (char)modes.c_cc[VEOF];
    /* The real terminal has echoed and edited it already. */
    modes.c_lflag |= EXTPROC;
    if (count > 0 && tcsetattr(keys->pseudo, TCSANOW, &modes) == 0)
        file_write_all(keys->feed, input, (size_t)count);
    keys->unclaimed_since = clock_now();
}

int keys_attend(Keys *keys)
{
    struct termios modes;
    if (keys->real < 0 || tcgetattr(keys->pseudo, &modes) != 0)
        return -1;
    if (!terminal_is_ours(keys->real))
        return IDLE_MILLISECONDS;
    if (!keys->is_lent)
        keys->unclaimed_since = clock_now();
    if (modes_are_alike(&modes, &keys->at_start))
        keys_restore_modes(keys);
    else
        lend_modes(keys, modes);
    /* The command may have set other modes just before it began to read. */
    struct termios now;
    if (key_is_wanted(keys, modes.c_lflag & ICANON) && tcgetattr(keys->pseudo, &now) == 0 &&
        modes_are_alike(&now, &modes))
        move_input(keys, modes);
    return keys->is_lent ? PAGER_MILLISECONDS : IDLE_MILLISECONDS;
}

void keys_close(Keys *keys)
{
    keys_restore_modes(keys);
    file_close_after(keys->real, false);
    file_close_after(keys->pseudo, false);
    keys->real = keys->pseudo = -1;
}
