#include "run/confine/request.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

void request_answer(Request *request, long answer)
{
    request->is_answered = true;
    request->answer = answer;
}

bool request_check(Request *request, int error)
{
    if (error && !request->is_answered)
        request_answer(request, -error);
    return !request->is_answered;
}

void request_lend_text(Request *request, size_t place, const char *text)
{
    request->call.changed[place] = call_lend(&request->call, text, strlen(text) + 1);
    request_check(request, request->call.changed[place] ? 0 : ENOMEM);
}

const char *request_folder(const Request *request)
{
    const char *stored = request_descriptor_path(request, AT_FDCWD);
    return stored ? write_layer_seen_as(request->layer, stored) : "/";
}

const char *request_descriptor_path(const Request *request, int descriptor)
{
    Arena *arena = request->arena;
    const pid_t thread = request->call.thread;
    return path_link_target(arena, descriptor == AT_FDCWD ? str_format(arena, "/proc/%d/cwd", thread)
                                                          : str_format(arena, "/proc/%d/fd/%d", thread, descriptor));
}

Location request_find(const Request *request, int folder, const char *path, bool follows_link)
{
    const char *base = *path == '/' ? NULL : request_descriptor_path(request, folder);
    if (*path != '/' && !str_starts(base, "/"))
        return (Location){path, path, .error = base ? ENOTDIR : EBADF, .named = path};
    return write_layer_find(request->layer, request->arena, base ? path_join(request->arena, base, path) : path,
                            follows_link, request->call.thread);
}
