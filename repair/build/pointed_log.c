#include "repair/build/pointed_log.h"

#include "base/file.h"
#include "base/path.h"
#include "run/confinement.h"

#include <string.h>

static const char *last_before(const char *text, const char *end, const char *marker)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, marker)) && at < end; at++)
        last = at;
    return last;
}

const char *pointed_log(Arena *arena, const char *output, const char *files)
{
    /* How each kind of log starts a check. Earlier checks may fail, and are meant to. */
    static const char *const starts[] = {": checking ", " failed with the following output", "Running compile:"};
    const char *folder = str_capture(arena, output, "^configure: error: in [`'](.*)':");
    const char *name =
        str_capture(arena, output,
                    "(?|See .(config\\.log). for|See also \"(.*CMakeError\\.log)\"|full log can be found at (\\S+))");
    const char *log =
        file_text(arena, confinement_file_left(arena, files, name && folder ? path_from(arena, folder, name) : name));
    /* CMake points to its log after any error, also one that follows no failed check. */
    const bool is_unrelated =
        str_ends(name, "CMakeError.log") &&
        !str_capture(arena, output,
                     "(?i)(?: - (?:failed|not found|no|broken)|unknown)\\n(?:.*\\n){0,3}CMake Error|Could NOT find");
    if (!log || is_unrelated)
        return NULL;
    const char *end = strstr(log, "## Cache variables"), *start = NULL;
    end = end ? end : log + strlen(log);
    for (size_t i = 0; i < COUNT_OF(starts) && !start; i++)
        start = last_before(log, end, starts[i]);
    const char *source = start ? last_before(start, end, "failed program was:") : NULL;
    return start ? str_slice(arena, start, (size_t)((source ? source : end) - start)) : NULL;
}
