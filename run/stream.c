#include "run/stream.h"

#include "base/file.h"
#include "base/path.h"
#include "run/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void close_end(int *end)
{
    file_close_after(*end, false);
    *end = -1;
}

void stream_copy_window_size(const Stream *stream)
{
    struct winsize size;
    if (ioctl(stream->ours, TIOCGWINSZ, &size) == 0)
        ioctl(stream->reads, TIOCSWINSZ, &size);
}

/* Raw, since the real terminal turns \n into \r\n already. */
static bool open_terminal(Stream *stream)
{
    struct termios modes;
    stream->reads = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (stream->reads >= 0 && unlockpt(stream->reads) == 0)
        stream->writes = open(ptsname(stream->reads), O_RDWR | O_NOCTTY | O_CLOEXEC);
    /* While we are a background job, the real one has the modes of the shell's line editor. */
    if (stream->writes < 0 || tcgetattr(terminal_is_ours(stream->ours) ? stream->ours : stream->writes, &modes) != 0) {
        close_end(&stream->reads);
        close_end(&stream->writes);
        return false;
    }
    modes.c_oflag &= ~(tcflag_t)OPOST;
    tcsetattr(stream->writes, TCSANOW, &modes);
    stream_copy_window_size(stream);
    return true;
}

bool stream_open(Stream *stream)
{
    int ends[2];
    if (isatty(stream->ours) && open_terminal(stream))
        return true;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    stream->reads = ends[0];
    stream->writes = ends[1];
    return true;
}

void stream_close_writing_end(Stream *stream)
{
    close_end(&stream->writes);
}

static bool write_waiting(int descriptor, const char *bytes, size_t count)
{
    while (count) {
        const ssize_t written = write(descriptor, bytes, count);
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        if (written < 0)
            poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
        bytes += written < 0 ? 0 : written;
        count -= written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool stream_pass_on(Stream *stream, Capture *kept)
{
    char chunk[64 << 10];
    const ssize_t count = read(stream->reads, chunk, sizeof chunk);
    if (count > 0 && kept)
        capture_add(kept, chunk, (size_t)count);
    /* When the write fails, as in `| head`, the command meets a closed pipe too. */
    if (count <= 0 || !write_waiting(stream->ours, chunk, (size_t)count))
        close_end(&stream->reads);
    return count <= 0 || stream->reads >= 0;
}

/* This process has its own session, so that it lasts as long as a job under nohup. It holds nothing else open, since
 * $(...) waits for every holder of standard output, and a lock for every holder of its file. */
_Noreturn static void pass_on_to_the_end(Arena *arena, Stream *stream)
{
    setsid();
    const StrList descriptors = path_list(arena, "/proc/self/fd");
    VEC_EACH (name, descriptors) {
        long descriptor;
        if (str_to_long(*name, 0, INT_MAX, &descriptor) && descriptor != stream->reads && descriptor != stream->ours)
            close((int)descriptor);
    }
    while (stream->reads >= 0)
        stream_pass_on(stream, NULL);
    _exit(0);
}

void stream_close(Arena *arena, Stream *stream)
{
    /* By way of a second fork, since our own children are killed as strays. */
    const pid_t child = stream->reads >= 0 ? fork() : -1;
    if (child == 0 && fork() == 0)
        pass_on_to_the_end(arena, stream);
    if (child == 0)
        _exit(0);
    if (child > 0)
        waitpid(child, NULL, 0);
    close_end(&stream->reads);
}
