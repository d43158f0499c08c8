#include "search/step.h"

#include "base/path.h"
#include "formats/dryrun.h"
#include "formats/options.h"
#include "run/confinement.h"

#include <string.h>

#define SOURCES "[!-]*.c [!-]*.cu [!-]*.cc [!-]*.cpp [!-]*.cxx [!-]*.C [!-]*.[sS] [!-]*.[fF] [!-]*.[fF][09][0358]"

bool program_is_compiler(const char *path)
{
    return str_fits(path_name(path),
                    "nvcc cc CC c++ ftn gcc g++ gfortran clang clang++ nvc nvc++ nvfortran icx icpx ifx ccache "
                    "sccache nvcc_wrapper mpicc* mpicxx* mpic++* mpiCC mpif* mpiic* *-gcc *-g++ *-cc *-c++ "
                    "*-gfortran *gcc-[0-9]* *g++-[0-9]* clang*-[0-9]* gfortran-[0-9]* f77 f9[05] flang* "
                    "icc icpc ifort xl[cCf]* hipcc h5cc h5pcc h5c++ h5fc h5pfc");
}

bool program_is_interchangeable(const char *path)
{
    return str_fits(path_name(path), "as ld ld.* ar ranlib nm strip objcopy objdump *-as *-ld *-ar *-ranlib make gmake "
                                     "ninja cmake pkg-config sed awk grep");
}

static bool configures(StrList argv)
{
    const char *name = path_name(argv.items[0]), *first = argv.count > 1 ? argv.items[1] : NULL;
    if (str_fits(name, "cmake cmake3"))
        return first && !str_fits(first, "--build --install --open --workflow --version -E") &&
               !strlist_has(argv, "-P");
    if (str_equal(name, "meson"))
        return first && !str_fits(first, "compile install test configure introspect dist init --internal --version");
    return str_equal(str_fits(name, "sh bash dash") ? path_name(first) : name, "configure");
}

/* The first word that fits, leaving out the values of options such as -o a.o. */
static const char *first_operand(StrList argv, const char *patterns)
{
    for (size_t at = 1; at < argv.count; at += option_length(argv, at))
        if (str_fits(argv.items[at], patterns))
            return argv.items[at];
    return NULL;
}

bool word_is_source(const char *word)
{
    return str_fits(word, SOURCES);
}

const char *step_source(const Program *step)
{
    return first_operand(step->argv, SOURCES);
}

const char *step_output(Arena *arena, const Program *step)
{
    const StrList outputs = option_values(arena, step->argv, "-o");
    return outputs.count ? outputs.items[outputs.count - 1] : NULL;
}

StepKind step_kind(const Program *program)
{
    if (!program_is_compiler(program->argv.items[0]))
        return configures(program->argv) ? STEP_CONFIGURATION : STEP_OTHER;
    if (step_source(program))
        return STEP_COMPILATION;
    /* `cc --version` is neither. */
    return first_operand(program->argv, "[!-]*.o [!-]*.a [!-]*.so @*") ? STEP_LINK : STEP_OTHER;
}

size_t step_compiler_place(const Program *step)
{
    return step->argv.count > 1 && str_fits(path_name(step->argv.items[0]), "ccache sccache");
}

bool step_has_its_inputs(Arena *arena, const Program *step, const char *files)
{
    const StrList argv = step->argv;
    for (size_t at = 1; at < argv.count; at += option_length(argv, at))
        if (str_fits(argv.items[at], SOURCES " [!-]*.o [!-]*.a") &&
            !path_is_file(confinement_file_left(arena, files, path_from(arena, step->folder, argv.items[at]))))
            return false;
    return files || path_is_folder(step->folder) || step_source(step);
}

bool program_is_make(const Program *program)
{
    return str_fits(path_name(program->path), "make gmake");
}

bool program_places_files(const Program *program)
{
    return str_fits(path_name(program->path), "mkdir install cp mv ln touch");
}

bool program_is_part_of_a_step(const Program *program)
{
    for (const Program *outer = program->parent; outer; outer = outer->parent)
        if (step_kind(outer))
            return true;
    return false;
}

bool step_counts(Arena *arena, const Program *program)
{
    if (program_is_part_of_a_step(program))
        return false;
    switch (step_kind(program)) {
    case STEP_COMPILATION:
        return path_is_file(path_from(arena, program->folder, step_source(program)));
    case STEP_LINK:
        return !str_starts(step_output(arena, program), "/") ||
               path_is_folder(path_parent(arena, step_output(arena, program)));
    case STEP_OTHER:
        /* A test or a generator of the project's own, as in ./check. */
        return strchr(program->argv.items[0], '/') && *program->argv.items[0] != '/';
    default:
        return false;
    }
}

const char *step_key(Arena *arena, const Program *step)
{
    const StepKind kind = step_kind(step);
    if (kind == STEP_COMPILATION) {
        const char *source = path_from(arena, step->folder, step_source(step));
        return str_format(arena, "compile %s", path_is_file(source) ? source : path_name(source));
    }
    if (kind != STEP_OTHER)
        return step_label(arena, step);
    StrList words = STRLIST(arena, "run", path_name(step->argv.items[0]));
    for (size_t i = 1; i < step->argv.count; i++)
        if (!str_fits(step->argv.items[i], "-* *=*") &&
            (*step->argv.items[i] != '/' || path_exists(step->argv.items[i])))
            strlist_push(arena, &words, step->argv.items[i]);
    return strlist_join(arena, words, " ");
}

const char *step_label(Arena *arena, const Program *step)
{
    const char *name = path_name(step->argv.items[0]), *output = step_output(arena, step);
    switch (step_kind(step)) {
    case STEP_COMPILATION:
        return str_format(arena, "the compilation of %s", path_name(step_source(step)));
    case STEP_LINK:
        return str_format(arena, "the link of %s", output ? path_name(output) : "a.out");
    case STEP_CONFIGURATION:
        return str_format(arena, "the configuration by %s",
                          str_starts(name, "cmake")  ? "CMake"
                          : str_equal(name, "meson") ? "Meson"
                                                     : "configure");
    default:
        return step->parent ? str_format(arena, "the run of %s", name) : "the command";
    }
}
