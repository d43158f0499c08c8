#include "run/capture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static void close_pipe(Capture *capture)
{
    if (capture->descriptor >= 0)
        close(capture->descriptor);
    capture->descriptor = -1;
}

/* The first half of the room keeps the head. The rest is a ring, in which later bytes replace earlier ones. */
static size_t head_size(const Capture *capture)
{
    return capture->limit / 2;
}

static size_t next_place(const Capture *capture)
{
    const size_t head = head_size(capture);
    return capture->seen < head ? capture->seen : head + (capture->seen - head) % (capture->limit - head);
}

void capture_add(Capture *capture, const char *bytes, size_t count)
{
    if (capture->seen < capture->limit) {
        char *larger = realloc(capture->kept, MIN(capture->seen + count, capture->limit));
        if (!larger)
            exit_out_of_memory();
        capture->kept = larger;
    }
    while (count) {
        const size_t place = next_place(capture), fitting = MIN(count, capture->limit - place);
        memcpy(capture->kept + place, bytes, fitting);
        capture->seen += fitting;
        bytes += fitting;
        count -= fitting;
    }
}

void capture_read(Capture *capture)
{
    char chunk[16 << 10];
    const ssize_t count = read(capture->descriptor, chunk, sizeof chunk);
    if (count > 0)
        capture_add(capture, chunk, (size_t)count);
    else if (count == 0 || errno != EINTR)
        close_pipe(capture);
}

/* Both cuts move to the end of a line where there is one, since half a line could pass for another message. */
static void join_head_and_tail(const Capture *capture, Buf *text)
{
    const size_t head = head_size(capture), oldest = next_place(capture);
    Buf tail = {.arena = text->arena};
    buf_append(&tail, capture->kept + oldest, capture->limit - oldest);
    buf_append(&tail, capture->kept + head, oldest - head);
    const char *head_end = memrchr(capture->kept, '\n', head), *cut = memchr(tail.data, '\n', tail.length - 1);
    const size_t from_head = head_end ? (size_t)(head_end + 1 - capture->kept) : head;
    const size_t from_tail = cut ? tail.length - (size_t)(cut + 1 - tail.data) : tail.length;
    buf_append(text, capture->kept, from_head);
    buf_format(text, "%s[... %zu bytes left out ...]\n", head_end ? "" : "\n", capture->seen - from_head - from_tail);
    buf_append(text, tail.data + tail.length - from_tail, from_tail);
}

Buf capture_finish(Arena *arena, Capture *capture)
{
    Buf text = {.arena = arena};
    if (capture->seen > capture->limit)
        join_head_and_tail(capture, &text);
    else if (capture->seen)
        buf_append(&text, capture->kept, capture->seen);
    free(capture->kept);
    capture->kept = NULL;
    close_pipe(capture);
    return text;
}

Buf capture_finish_text(Arena *arena, Capture *capture)
{
    const Buf text = capture_finish(arena, capture);
    for (size_t i = 0; i < text.length; i++)
        if (!text.data[i])
            text.data[i] = '?';
    return text;
}
