#include "cli/inputs.h"

#include "base/path.h"
#include "formats/manifest.h"
#include "report/saved.h"

#include <string.h>

enum { LINK_LIMIT = 40 };

/* The folders among these stand for the reports in them. */
static void add_reports(Arena *arena, StrList *files, StrList paths)
{
    VEC_EACH (path, paths)
        saved_list(arena, STRLIST(arena, *path), files, NULL);
}

static StrList input_files(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    const char *const named[] = {"/dev/stdin",
                                 options->baseline,
                                 options->root,
                                 options->replay,
                                 policy_locate(options->policy, invocation->env),
                                 options->refresh ? path_join(arena, options->refresh, MANIFEST_NAME) : NULL};
    StrList files = strlist_copy(arena, invocation->policy.sources), programs = STRLIST(arena, options->mpiexec);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        STRLIST_ADD(arena, &files, named[i]);
    add_reports(arena, &files, options->against);
    if (invocation->subcommand == &subcommand_diff)
        add_reports(arena, &files, options->operands);
    else
        strlist_extend(arena, &files, options->operands);
    VEC_EACH (bind, options->binds)
        STRLIST_ADD(arena, &files, *bind, str_slice(arena, *bind, strcspn(*bind, ":")));
    STRLIST_ADD(arena, &programs, options->python);
    strlist_extend(arena, &programs, options->nvcc);
    strlist_extend(arena, &programs, options->ccbin);
    strlist_extend(arena, &programs, options->mpi);
    VEC_EACH (program, programs)
        STRLIST_ADD(arena, &files, env_which(arena, invocation->env, *program));
    return files;
}

/* Writing to a device or a pipe overwrites nothing. --root / is this machine, where --output may go anywhere. */
static bool spares_inputs(Invocation *invocation, const char *option, const char *written)
{
    Arena *arena = invocation->arena;
    if (str_equal(written, "-") || !path_is_file(written))
        return true;
    const char *root = path_real(arena, invocation->options.root);
    if (path_is_folder(root) && !str_equal(root, "/") && path_is_inside(path_real(arena, written), root))
        return error_set(&invocation->error, ERROR_INPUT, "%s '%s' would overwrite a file of --root", option, written);
    const StrList files = input_files(invocation);
    VEC_EACH (file, files)
        if (path_same_file(*file, written))
            return error_set(&invocation->error, ERROR_INPUT, "%s '%s' would overwrite the input '%s'", option, written,
                             *file);
    return true;
}

/* Where a write lands, even if the file or the target of its link is yet to be made. */
static const char *write_target(Arena *arena, const char *path)
{
    for (int links = 0; links < LINK_LIMIT && path_link_target(arena, path); links++)
        path = path_from(arena, path_absolute(arena, path_parent(arena, path)), path_link_target(arena, path));
    const char *folder = path_real(arena, path_parent(arena, path));
    return folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool capture_has_own_file(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *capture = invocation->options.capture, *output = invocation->options.output;
    const bool is_shared =
        capture && output &&
        (path_same_file(capture, output) || str_equal(write_target(arena, capture), write_target(arena, output)));
    return (!is_shared && !str_equal(capture, "-")) ||
           error_set(&invocation->error, ERROR_INPUT, "--capture needs a file of its own");
}

bool inputs_are_spared(Invocation *invocation)
{
    Options *options = &invocation->options;
    const bool spared = spares_inputs(invocation, "--output", options->output) &&
                        spares_inputs(invocation, "--capture", options->capture) && capture_has_own_file(invocation);
    options->output = spared ? options->output : NULL;
    return spared;
}
