#include "probe/python.h"

#include "base/file.h"
#include "base/path.h"
#include "run/process.h"

enum { ANSWER_SECONDS = 20, UNPACK_SECONDS = 120 };

/* With -c the current folder comes first in sys.path, and a file of the user's could pose as a module. */
#define WITHOUT_THIS_FOLDER "import sys; sys.path = [p for p in sys.path if p]; "

static const char question[] = WITHOUT_THIS_FOLDER "import importlib.util as u; s = u.find_spec('torch'); "
                                                   "print('torch at', s and s.origin); "
                                                   "print('tag', sys.implementation.cache_tag); "
                                                   "[print('path', p) for p in sys.path]";
static const char unpacker[] =
    WITHOUT_THIS_FOLDER "import zipfile; z = zipfile.ZipFile(sys.argv[1]); "
                        "[z.extract(n, sys.argv[2]) for n in z.namelist() if n.endswith('.so') or '.so.' in n]";

const char *python_find(Arena *arena, Env env, const char *named)
{
    const char *program = env_which(arena, env, named ? named : "python");
    return program || named ? program : env_which(arena, env, "python3");
}

Python python_ask(Arena *arena, Env env, const char *named)
{
    const char *program = python_find(arena, env, named);
    const Run *run = program ? process_run(arena, &(Command){STRLIST(arena, program, "-B", "-c", question), env,
                                                             .timeout = ANSWER_SECONDS})
                             : NULL;
    if (!run || !run_passed(run))
        return (Python){0};
    Python python = {program, .torch = str_capture(arena, run->output, "^torch at (/.*)/__init__\\.py$"),
                     .tag = str_capture(arena, run->output, "^tag (.*)")};
    const StrList lines = str_split(arena, run->output, "\n");
    VEC_EACH (line, lines)
        if (str_starts(*line, "path "))
            strlist_push(arena, &python.folders, path_absolute(arena, str_after(*line, " ")));
    return python;
}

bool python_is_wheel(const char *path)
{
    return str_ends(path, ".whl") || str_ends(path, ".egg");
}

const char *python_unpack_wheel(Arena *arena, Env env, const Python *python, const char *wheel, const char *folder)
{
    if (!python->program)
        return "no Python was found to unpack it";
    const Run *run = process_run(arena, &(Command){STRLIST(arena, python->program, "-B", "-c", unpacker, wheel, folder),
                                                   env, .timeout = UNPACK_SECONDS});
    if (run_passed(run))
        return NULL;
    const char *reason = str_capture(arena, run->output, "^[\\w.]+: (.*)");
    return reason ? reason : run_ending(arena, run);
}

const char *torch_release(Arena *arena, const char *package)
{
    const char *text = file_text(arena, path_join(arena, package, "version.py"));
    return str_capture(arena, text, "^__version__[^=]*= *['\"]([^'\"]+)");
}

Version torch_cuda_release(Arena *arena, const char *package)
{
    const char *text = file_text(arena, path_join(arena, package, "version.py"));
    return version_parse(str_capture(arena, text, "^cuda[ :][^'\"]*['\"]([0-9.]+)"));
}
