#include "repair/build/pointed_log.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/cuda_libraries.h"
#include "run/confinement.h"

#include <string.h>

enum { MOST_LINES_TO_ERROR = 4 };

static const char *last_before(const char *text, const char *end, const char *marker)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, marker)) && at < end; at++)
        last = at;
    return last;
}

static const char *start_of_line(const char *text, const char *at)
{
    const char *newline = memrchr(text, '\n', (size_t)(at - text));
    return newline ? newline + 1 : text;
}

/* `end` is where in the log to look back from. */
static const char *last_check(Arena *arena, const char *log, const char *end)
{
    /* How each kind of log starts a check. Earlier checks may fail, and are meant to. */
    static const char *const starts[] = {": checking ", " with the following output", "Running compile:"};
    const char *start = NULL;
    for (size_t i = 0; i < COUNT_OF(starts) && !start; i++)
        start = last_before(log, end, starts[i]);
    if (!start)
        return NULL;
    start = start_of_line(log, start);
    /* Meson's log ends with the error itself, which would seem to be a part of the check. */
    const char *after = last_before(start, end, "failed program was:");
    after = after ? after : last_before(start, end, ": ERROR: ");
    return str_slice(arena, start, (size_t)((after ? start_of_line(start, after) : end) - start));
}

/* A script may note that -lcufft failed, check MPI, and only then give up for want of CUDA. NULL if no check of a CUDA
 * header or library failed. */
static const char *last_failed_cuda_check(Arena *arena, const char *log, const char *end)
{
    for (const char *at; (at = last_before(log, end, ": result: no\n")); end = at) {
        const char *check = last_check(arena, log, at);
        const char *name = str_capture(arena, check, ": checking (?:for )?(?:\\w+ in -l)?(\\S+)");
        if (name &&
            (cuda_library_of_link(name) || cuda_library_of_header(name) || str_fits(name, "cuda cudart cuda*.h")))
            return check;
    }
    return NULL;
}

/* As "-- Looking for cuInit - not found" or "Checking if "x" links: NO", with no other check after it. */
static bool ends_with_failed_check(Arena *arena, const char *text)
{
    const StrList lines = str_split(arena, text, "\r\n");
    for (size_t i = lines.count; i--;)
        if (str_capture(arena, lines.items[i], "^-- .*(?: - \\w|identification is)|: (?:YES|NO)\\b"))
            return str_capture(arena, lines.items[i], "(?i)(?: - (?:failed|not found|no|broken)|unknown|: NO) *$") &&
                   lines.count - i <= MOST_LINES_TO_ERROR;
    return false;
}

/* CMake and Meson point to their log after any error, and its last check may have failed harmlessly long before: each
 * project(p CUDA) without a GPU leaves "No CUDA devices found" there. */
static bool stopped_for(Arena *arena, const char *output, const char *check)
{
    const char *error = strstr(output, "CMake Error");
    error = error ? error : strstr(output, "ERROR: ");
    if (!error)
        return false;
    const char *missing = str_capture(arena, error,
                                      "(?|Could NOT find ([[:alnum:]+-]+)|file provided by \"([^\"]+)\"|"
                                      "ERROR: .*(?:[Dd]ependency|library|header|Program) [\"']([^\"']+)[\"'] not)");
    /* The checks for Threads call it pthread. */
    if (missing)
        return strcasestr(check, str_equal(missing, "Threads") ? "pthread" : missing);
    /* Any other command, such as add_executable, has told all that is wrong. */
    const bool gave_up = str_capture(arena, str_slice(arena, error, strcspn(error, "\n")),
                                     "\\((?i:message)\\):|Problem encountered|Assert");
    return gave_up &&
           ends_with_failed_check(arena, str_slice(arena, output, (size_t)(start_of_line(output, error) - output)));
}

const char *pointed_log(Arena *arena, const char *output, const char *files)
{
    const char *folder = str_capture(arena, output, "^configure: error: in [`'](.*)':");
    const char *name =
        str_capture(arena, output,
                    "(?|See .(config\\.log). for|See also \"(.*CMakeError\\.log)\"|full log can be found at (\\S+))");
    const char *log =
        file_text(arena, confinement_file_left(arena, files, name && folder ? path_from(arena, folder, name) : name));
    if (!log)
        return NULL;
    const char *end = strstr(log, "## Cache variables");
    end = end ? end : log + strlen(log);
    const char *check = last_check(arena, log, end);
    if (str_contains(check, ": result: yes") &&
        str_capture(arena, output, "(?i)^configure: error: (?!in ).*(?:cuda|gpu)"))
        return last_failed_cuda_check(arena, log, end);
    /* Otherwise configure points to its log only when it gives up for the check that it has just made. */
    return check && (str_equal(name, "config.log") || stopped_for(arena, output, check)) ? check : NULL;
}
