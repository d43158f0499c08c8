#include "repair/build/missing_file.h"

#include "base/file.h"
#include "base/path.h"
#include "project/build_folder.h"

typedef struct {
    const char *message;  /* with the file's name as its group */
    const char *file;     /* a pattern, with NAME for that name */
    const char *variable; /* that would make the tool look there; NULL if it reads none */
    const char *subfolders;
} Lack;

static const Lack lacks[] = {
    {"error: '?([\\w./+-]+)'?:? (?:No such file|file not found)", "NAME", "CPATH", "{.,include,../include}"},
    {"(?:cannot find|unable to find library) -l([\\w.+-]+)", "libNAME.{so,a}", "LIBRARY_PATH",
     "{.,lib,lib64,../lib,../lib64}"},
    {"(lib[\\w.+-]+): cannot open shared object", "NAME", "LD_LIBRARY_PATH", "{.,lib,lib64,../lib,../lib64}"},
    {"Cannot open module file \\W+([\\w.]+)", "NAME", NULL, "{.,include,../include}"},
};

static StrList named_folders(const Failure *failure)
{
    Arena *arena = failure->arena;
    const char *build_folder = build_folder_around(arena, failure->step->folder);
    StrList folders = {0},
            texts = str_split(arena, file_text(arena, path_join(arena, build_folder, "CMakeCache.txt")), "\r\n");
    strlist_extend(arena, &texts, failure->build->shell->stack.env.entries);
    VEC_EACH (text, texts) {
        const StrList values = str_split(arena, str_after(*text, "="), ":");
        VEC_EACH (value, values)
            if (**value == '/' && !str_fits(*text, "PWD=* OLDPWD=* HOME=* TMP*") && path_is_folder(*value))
                strlist_push_new(arena, &folders, *value);
    }
    return folders;
}

/* Which toolkit and which MPI a build gets is the stack's business, and mixing two is never a cure. */
static bool is_a_stack_part(Arena *arena, const char *folder)
{
    return path_glob(arena, folder, "{cuda_runtime.h,libcudart*,libcuda.so*,mpi.h,libmpi*}").count > 0;
}

/* The folders that have the file which the log misses. Sets `kind` if there are any. */
static StrList holders_of_the_file(const Failure *failure, const Lack **kind)
{
    Arena *arena = failure->arena;
    for (const Lack *lack = lacks; lack < lacks + COUNT_OF(lacks); lack++) {
        const char *name = str_capture(arena, failure_cause(failure)->text, lack->message);
        const StrList tops = name ? named_folders(failure) : (StrList){0};
        StrList holders = {0};
        VEC_EACH (top, tops) {
            const StrList folders = path_glob(arena, *top, lack->subfolders);
            VEC_EACH (folder, folders)
                if (path_glob(arena, *folder, str_replace(arena, lack->file, "NAME", name)).count)
                    paths_push_distinct(arena, &holders, path_absolute(arena, *folder));
        }
        *kind = lack;
        if (holders.count)
            return holders;
    }
    return (StrList){0};
}

bool missing_file_is_near(const Failure *failure)
{
    const Lack *lack;
    return holders_of_the_file(failure, &lack).count > 0;
}

Cause missing_file_cause(const Failure *failure)
{
    const Lack *lack;
    const StrList holders = holders_of_the_file(failure, &lack);
    /* Of two versions, the user must choose. */
    if (holders.count != 1 || !lack->variable || is_a_stack_part(failure->arena, holders.items[0]))
        return (Cause){CAUSE_NONE};
    return (Cause){CAUSE_MISSING_ENTRY, lack->variable, holders.items[0]};
}
