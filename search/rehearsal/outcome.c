/* What the recording of a rehearsal says of the real build. */
#include "search/rehearsal.h"

#include "base/json.h"
#include "base/path.h"
#include "search/rehearsal/sources.h"
#include "search/step.h"

#include <string.h>
#include <sys/stat.h>

const char *rehearsal_source_of(Arena *arena, const Program *step)
{
    const char *source = path_from(arena, step->folder, step_source(step));
    return path_exists(source) ? path_real(arena, source) : source;
}

Coverage rehearsal_coverage(Arena *arena, const Recording *recording)
{
    Coverage coverage = {.is_exact = true};
    VEC_EACH (listed, recording->programs) {
        const Program *program = *listed;
        const StepKind kind = step_kind(program);
        coverage.is_exact &= !program->handling;
        coverage.may_lack_generated_files |= kind && coverage.programs_not_run.count;
        if (program->handling == PROGRAM_LEFT_OUT && !program_is_compiler(program->argv.items[0])) {
            strlist_push_new(arena, &coverage.programs_not_run, path_name(program->path));
            VEC_EACH (file, program->files)
                if (file->uses == FILE_SEEN)
                    strlist_push_new(arena, &coverage.their_sources, file->path);
        } else if (kind == STEP_LINK && !program_is_part_of_a_step(program)) {
            coverage.links++;
            coverage.linked += program->handling != PROGRAM_LEFT_OUT;
        } else if (kind == STEP_COMPILATION && !program_is_part_of_a_step(program) &&
                   !str_fits(step_output(arena, program), "*.d *.depend /dev/*")) {
            coverage.compilations++;
            coverage.compiled += !program->handling;
            if (!program->handling)
                strlist_push(arena, &coverage.compiled_sources, rehearsal_source_of(arena, program));
        }
    }
    return coverage;
}

/* A step fails for lack of the network, or for a file that a failed download has left out. */
static const Program *download_in_the_way(Arena *arena, const Recording *recording, const Program *step,
                                          const char *output)
{
    const bool may_lack_a_file = (step_kind(step) != STEP_COMPILATION && step_kind(step) != STEP_LINK) ||
                                 str_capture(arena, output, "No such file|cannot find|cannot open|not found");
    VEC_EACH (program, recording->programs)
        /* pip looks for its own updates, and fails only because the compiler that it started does. */
        if ((*program)->was_cut_off && may_lack_a_file && (*program)->status > 0 &&
            !program_is_compiler((*program)->argv.items[0]) && (*program == step || !program_is_within(step, *program)))
            return *program;
    return NULL;
}

static bool changes_its_user(const Program *program)
{
    struct stat status;
    return program->path && stat(program->path, &status) == 0 && (status.st_mode & (S_ISUID | S_ISGID));
}

static bool any_has_word(const Recording *recording, const char *patterns)
{
    VEC_EACH (program, recording->programs)
        VEC_EACH (word, (*program)->argv)
            if (str_fits(*word, patterns))
                return true;
    return false;
}

static bool has_used(const Recording *recording, const char *name, FileUse use)
{
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if ((file->uses & use) && str_equal(path_name(file->path), path_name(name)))
                return true;
    return false;
}

/* The linker names an object of an earlier build, as one that was made on a node with another processor. */
static bool refuses_an_old_object(Arena *arena, const Recording *recording, const char *output)
{
    const char *name =
        str_capture(arena, output, "([^\\s`']+\\.o)(?:' is incompatible|: .*(?:wrong format|not recognized))");
    return name && !has_used(recording, name, FILE_WRITTEN) &&
           !any_has_word(recording, "-m32 --target* -target *-linux-gnu-g*");
}

/* Stand-ins define nothing and are made for this processor, so they can cause "undefined reference" or "wrong format".
 * An error about .fini_array is real, though: that is where a stand-in keeps the real object's needs of libraries.
 */
static bool stand_ins_may_fail_the_link(Arena *arena, const Recording *recording, const char *output)
{
    const bool need_may_be_false = any_has_word(recording, "*--gc-sections*") ||
                                   (str_contains(output, DEVICE_LINK_SYMBOL) && any_has_word(recording, "*nvlink"));
    if (refuses_an_old_object(arena, recording, output) ||
        str_capture(
            arena, output,
            "needed by .*, not found|\\.so[.\\d]*: undefined reference to .*@|^(?!.*hidden).*recompile with -fPIC") ||
        (!need_may_be_false && str_contains(output, "(.fini_array+")) ||
        (!need_may_be_false && !any_has_word(recording, "*whole-archive*") &&
         str_capture(arena, output, "\\.so[.\\d]*: undefined reference to .(?:" LIBRARY_NAME_START ")")))
        return false;
    /* Neither --no-undefined nor Meson's "Project version: undefined" is an error. */
    return str_capture(arena, output,
                       "(?i)(?<!-)undefined \\w|is undefined|hidden symbol|not defined|incompatible|wrong format|"
                       "version node|entry symbol");
}

/* As when nm lists the objects' symbols for a header. */
static bool reads_what_came_of_stand_ins(Arena *arena, const Recording *recording, const Program *step)
{
    json_t *stand_ins = tree_set_new(arena), *later = tree_set_new(arena);
    const Program *reader = NULL;
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if ((*program)->handling && (file->uses & FILE_WRITTEN) && !str_ends(file->path, ".d"))
                tree_set_add(stand_ins, file->path);
            else if (!reader && (file->uses & FILE_READ) && json_object_get(stand_ins, file->path) &&
                     !program_is_part_of_a_step(*program) &&
                     !str_fits(path_name((*program)->path), "ar *-ar cp install"))
                reader = *program;
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if (!program_is_within(*program, step) && reader && (*program)->ended > reader->started &&
                (file->uses & FILE_WRITTEN))
                tree_set_add(later, file->path);
            else if (program_is_within(*program, step) && (file->uses & FILE_READ) &&
                     json_object_get(later, file->path) && !str_starts(file->path, "/dev/"))
                return true;
    return false;
}

/* A step that was left out may have written more than its stand-in, as f.dwo beside f.o. Any other file is missing for
 * real. */
static bool misses_a_file_of_the_project(Arena *arena, const Recording *recording, const char *output)
{
    const char *path = str_capture(
        arena, output,
        "(?:^(?:cp|mv|\\S*install): cannot stat|No rule to make target|^ninja: error:) (?:['`]|‘)([\\w./+-]+)(?:'|’)");
    /* CMake breaks its line before a long name. */
    if (!path && str_contains(output, "file INSTALL cannot find"))
        path = str_capture(arena, output, "^  (?:file INSTALL cannot find )?\"(/[^\"]+)\":");
    const char *stem = path ? str_slice(arena, path_name(path), strcspn(path_name(path), ".")) : NULL;
    if (!stem)
        return false;
    VEC_EACH (program, recording->programs)
        VEC_EACH (word, (*program)->argv)
            if ((*program)->handling && str_contains(*word, stem))
                return false;
    return true;
}

/* Whether the step's error is of a sort that stand-ins cannot cause. */
static bool fails_for_real(Arena *arena, const Recording *recording, const Program *step, const char *output)
{
    switch (step_kind(step)) {
    case STEP_LINK:
        return !stand_ins_may_fail_the_link(arena, recording, output);
    case STEP_COMPILATION:
        return !(step->handling && stand_ins_may_fail_the_link(arena, recording, output)) &&
               !reads_what_came_of_stand_ins(arena, recording, step);
    case STEP_OTHER:
        return misses_a_file_of_the_project(arena, recording, output) ||
               str_capture(arena, output,
                           "No rule to make target .*\\.(?:c|cc|cpp|cu|h|hpp|cuh|a|so)\\b|: (?:[Cc]ommand )?not found|"
                           "^g?make\\S*: (?:\\*+ )?\\S+: No such file|Permission denied|Read-only file|"
                           "^(?:cp|mv|\\S*install): (?:cannot create|target) .*(?:No such file|ot a directory)");
    default:
        return false;
    }
}

const char *rehearsal_doubt(Arena *arena, const Recording *recording, const Coverage *coverage, const char *output)
{
    const Program *step = step_that_failed(arena, recording, output);
    if (!step)
        return NULL;
    const Program *download = download_in_the_way(arena, recording, step, output);
    if (download)
        return str_format(arena, "%s needs the network or a server, which a rehearsal does not have",
                          path_name(download->argv.items[0]));
    if (changes_its_user(step))
        return str_format(arena, "%s cannot become another user in a rehearsal", path_name(step->path));
    if (coverage->is_exact)
        return NULL;
    if (step_kind(step) == STEP_LINK && str_capture(arena, output, "cannot find -l|unable to find library"))
        return NULL;
    if (coverage->programs_not_run.count)
        return str_format(arena, "%s was not built whole, and so did not run", coverage->programs_not_run.items[0]);
    if (fails_for_real(arena, recording, step, output))
        return NULL;
    return str_format(arena, "%s may need the code that was left out", step_label(arena, step));
}
