#include "run/confine/shared_memory.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/shm.h>

static bool is_made_by(SegmentMakers makers, int segment, time_t since)
{
    struct shmid_ds status;
    if (shmctl(segment, IPC_STAT, &status) != 0 || status.shm_ctime < since)
        return false;
    VEC_EACH (maker, makers)
        if (*maker == status.shm_cpid)
            return true;
    return false;
}

void shared_memory_decide(Request *request, SegmentMakers *makers)
{
    const int subject = (int)request->call.arguments[0];
    if (request->rule->kind == CALL_USE_SEGMENT) {
        request_check(request, is_made_by(*makers, subject, 0) ? 0 : EACCES);
        return;
    }
    const Buf status = process_file(request->arena, request->call.thread, "status");
    const char *process = str_after(buf_text(&status), "\nTgid:");
    if (request_check(request, subject == IPC_PRIVATE && process ? 0 : EACCES) && process)
        VEC_PUSH(request->layer->arena, makers, (pid_t)strtol(process, NULL, 10));
}

void shared_memory_remove(Arena *arena, SegmentMakers makers, time_t made_since)
{
    const StrList lines = str_split(arena, makers.count ? file_text(arena, "/proc/sysvipc/shm") : NULL, "\n");
    VEC_EACH (line, lines) {
        long segment;
        if (str_to_long(str_capture(arena, *line, "^ *0 +(\\d+) "), 0, INT32_MAX, &segment) &&
            is_made_by(makers, (int)segment, made_since))
            shmctl((int)segment, IPC_RMID, NULL);
    }
}
