#include "repair/build/missing_file.h"

#include "base/file.h"
#include "base/path.h"
#include "project/build_folder.h"
#include "repair/build/build_options.h"
#include "search/command_words.h"
#include "search/complaints.h"
#include "search/step.h"

#include <string.h>

#define LIBRARY_FOLDERS "{.,lib,lib64,../lib,../lib64}"

static const struct {
    const char *message; /* with the name as its group */
    const char *variable;
    const char *folders, *files; /* patterns below a package's top, with NAME for that name */
} kinds[] = {
    [MISSING_HEADER] =
        {"(?|error: '?([\\w./+-]+)'?:? (?:No such file|file not found)|cannot open source file \"([\\w./+-]+)\")",
         "CPATH", "{.,include,../include}", "NAME"},
    [MISSING_LIBRARY] = {"(?:cannot find|unable to find library) -l([\\w.+-]+)", "LIBRARY_PATH", LIBRARY_FOLDERS,
                         "libNAME.{so,a,so.*}"},
    [MISSING_AT_RUN] = {"(lib[\\w.+-]+): cannot open shared object", "LD_LIBRARY_PATH", LIBRARY_FOLDERS, "NAME"},
    [MISSING_MODULE] = {"Cannot open module file \\W+([\\w.]+)", NULL, "{.,include,../include}", "NAME"},
    [MISSING_PACKAGE] = {"(?|configuration file provided by \"([\\w+-]+)\"|Could NOT find ([\\w+-]+))",
                         "CMAKE_PREFIX_PATH", "{.,..}", "{lib,lib64,share}/cmake/NAME*/NAME{C,-c}onfig.cmake"},
};

const char *missing_dependency(const Failure *failure)
{
    return str_contains(failure_cause(failure)->text, "undefined reference")
               ? str_capture(failure->arena, failure->run.output, "(lib[\\w.+-]+), needed by .*, not found \\(try")
               : NULL;
}

MissingFile missing_file_of(const Failure *failure)
{
    Arena *arena = failure->arena;
    for (MissingKind kind = MISSING_HEADER; kind <= MISSING_PACKAGE; kind++) {
        const char *text = kind == MISSING_PACKAGE ? failure->run.output : failure_cause(failure)->text;
        const char *name = str_capture(arena, text, kinds[kind].message);
        /* ld looks for a library's own dependencies where the loader will, in LD_LIBRARY_PATH. */
        if (!name && kind == MISSING_AT_RUN && failure_cause(failure)->rule->id == FINDING_RUNTIME_LIB_NOT_FOUND)
            name = missing_dependency(failure);
        if (name && (kind != MISSING_PACKAGE || (failure->step && step_kind(failure->step) == STEP_CONFIGURATION)))
            return (MissingFile){kind, name, str_capture(arena, str_lower(arena, name), "^(?:lib)?([a-z]{2,})"),
                                 kinds[kind].variable};
    }
    return (MissingFile){MISSING_NOTHING};
}

const char *missing_program(Arena *arena, const char *output)
{
    const char *path = str_capture(
        arena, output,
        "^(?:\\S+: (?:(?:line )?\\d+: )?)?(/\\S*/bin/[^\\s/]+): (?:No such file|(?:[Cc]ommand )?not found)");
    return path_exists(path) ? NULL : path;
}

const char *missing_destination(Arena *arena, const Program *step, const char *output)
{
    const char *complaints = complaints_in(arena, output);
    const bool copies = program_places_files(step);
    const char *target = copies ? step->argv.items[step->argv.count - 1] : step_output(arena, step);
    const StrList lines = str_split(arena, target ? complaints : NULL, "\n");
    bool is_refused = false;
    /* "cannot stat" is about a source, even if that has the target's name. */
    VEC_EACH (line, lines)
        is_refused |= str_contains(*line, target) && !str_contains(*line, "cannot stat") &&
                      str_capture(arena, *line, "No such file|[Nn]ot a directory");
    if (!is_refused)
        return NULL;
    /* Given several files, cp and its kin call their last word the target, and want a folder there. */
    const bool is_folder = str_ends(target, "/") || str_contains(complaints, ": target ");
    const char *path = path_from(arena, step->folder, target);
    return is_folder ? path : path_parent(arena, path);
}

typedef struct {
    const Failure *failure;
    Arena *arena;
    MissingFile missing;
    StrList looked_in;
    FilePlaces meant, others;
    bool project_has_one; /* so an installed copy may be that of an older release */
} FileSearch;

static void look_in(FileSearch *search, const char *folder, bool is_meant)
{
    Arena *arena = search->arena;
    const StrList files =
        path_glob(arena, folder, str_replace(arena, kinds[search->missing.kind].files, "NAME", search->missing.name));
    if (!files.count || paths_have(search->looked_in, folder))
        return;
    folder = path_absolute(arena, folder);
    is_meant &= !search->project_has_one;
    strlist_push(arena, &search->looked_in, folder);
    FilePlaces *places = is_meant ? &search->meant : &search->others;
    VEC_PUSH(arena, places, {folder, path_absolute(arena, files.items[0]), is_meant});
}

static void look_below(FileSearch *search, const char *top, bool is_meant)
{
    const StrList folders =
        path_is_folder(top) ? path_glob(search->arena, top, kinds[search->missing.kind].folders) : (StrList){0};
    VEC_EACH (folder, folders)
        look_in(search, *folder, is_meant);
}

typedef enum { NAMED_BY_VARIABLE, NAMED_BY_FOLDER, NOT_NAMED } Naming;

/* FFTW_ROOT and EBROOTFFTW are there to name fftw. /opt/fftw-3.3/bin on PATH only suggests it. */
static Naming naming_of(const FileSearch *search, const char *variable, const char *folder)
{
    Arena *arena = search->arena;
    const char *stem = search->missing.stem;
    if (stem && str_capture(arena, variable,
                            str_format(arena, "(?i)(?:^|_|^EBROOT)(?:lib)?%s\\d*(?:_|:|$|ROOT|HOME|DIR)", stem)))
        return NAMED_BY_VARIABLE;
    return stem && strcasestr(folder, str_format(arena, "/%s", stem)) ? NAMED_BY_FOLDER : NOT_NAMED;
}

/* NAME=value, of the environment or of CMake's cache. */
static void look_in_settings(FileSearch *search, Naming naming)
{
    Arena *arena = search->arena;
    const char *build_folder = build_folder_around(arena, search->failure->step->folder);
    StrList settings = str_split(arena, file_text(arena, path_join(arena, build_folder, "CMakeCache.txt")), "\r\n");
    strlist_extend(arena, &settings, search->failure->build->shell->stack.env.entries);
    VEC_EACH (setting, settings) {
        if (!strchr(*setting, '/') || str_fits(*setting, "PWD=* OLDPWD=* HOME=* TMP*"))
            continue;
        const StrList values = str_split(arena, str_after(*setting, "="), ":");
        const char *name = str_slice(arena, *setting, strcspn(*setting, "="));
        VEC_EACH (value, values)
            if (**value == '/' && naming_of(search, name, *value) == naming)
                look_below(search, *value, naming == NAMED_BY_VARIABLE);
    }
}

/* As in -I/opt/fftw/include, or FFTW=/opt/fftw. */
static void look_in_words(FileSearch *search, StrList words, const char *folder)
{
    VEC_EACH (word, words) {
        const char *path = str_fits(*word, "-[IL]?*") ? *word + 2 : str_after(*word, "=");
        if (!str_is_empty(path))
            look_below(search, path_from(search->arena, folder, path), false);
    }
}

/* The prefixes of the Pythons that the build compiles against, ran or would find, and those of pip's own installs. */
static StrList python_prefixes(const Failure *failure)
{
    Arena *arena = failure->arena;
    StrList prefixes = {0};
    VEC_EACH (word, failure->step->argv)
        STRLIST_ADD(arena, &prefixes, str_capture(arena, *word, "^(?:-I|-isystem)?(/.*)/include/python3"));
    StrList pythons = {0};
    VEC_EACH (program, failure->recording.programs)
        if (str_starts(path_name((*program)->path), "python"))
            strlist_push_new(arena, &pythons, (*program)->path);
    STRLIST_ADD(arena, &pythons, env_which(arena, failure->env, "python3"));
    VEC_EACH (python, pythons)
        strlist_push_new(arena, &prefixes, path_parent(arena, path_parent(arena, *python)));
    STRLIST_ADD(arena, &prefixes, env_get(failure->env, "VIRTUAL_ENV"));
    STRLIST_ADD(arena, &prefixes, env_get(failure->env, "CONDA_PREFIX"));
    STRLIST_ADD(arena, &prefixes, path_join(arena, env_get(failure->env, "HOME"), ".local"));
    if (strlist_has(prefixes, "/usr"))
        strlist_push(arena, &prefixes, "/usr/local");
    return prefixes;
}

/* PyTorch's wheels bring NCCL and the maths libraries. Other packages keep headers, as in numpy/_core/include. */
static void look_in_python(FileSearch *search)
{
    Arena *arena = search->arena;
    const StrList prefixes = python_prefixes(search->failure);
    VEC_EACH (prefix, prefixes) {
        const StrList packages = path_glob(arena, *prefix, "lib{,64}/python3*/*-packages/nvidia/*");
        VEC_EACH (package, packages)
            look_below(search, *package, false);
        const StrList folders = search->missing.kind == MISSING_HEADER
                                    ? path_glob(arena, *prefix, "lib{,64}/python3*/*-packages/{*,*/*}/include")
                                    : (StrList){0};
        VEC_EACH (folder, folders)
            look_in(search, *folder, false);
    }
}

/* As when a makefile has a rule for libsolver.a or config.h, and a step that needs it lacks the dependency. */
static bool is_made_by_the_build(const Failure *failure, const MissingFile *missing)
{
    const StrList files = missing->kind == MISSING_LIBRARY
                              ? STRLIST(failure->arena, str_format(failure->arena, "lib%s.a:", missing->name),
                                        str_format(failure->arena, "lib%s.so:", missing->name))
                              : STRLIST(failure->arena, str_format(failure->arena, "%s:", missing->name));
    VEC_EACH (target, files)
        if (build_text_origin(failure, *target))
            return true;
    return false;
}

const char *missing_dependency_header(const Failure *failure)
{
    const MissingFile missing = missing_file_of(failure);
    if (missing.kind != MISSING_HEADER || !failure->step || failure->blame != BLAME_SOURCE || failure->unwritable ||
        is_made_by_the_build(failure, &missing))
        return NULL;
    /* "solver.h" in quotes is the project's own, and is misspelt or yet to be made. */
    const bool is_own = !strchr(missing.name, '/') &&
                        str_contains(failure->run.output, str_format(failure->arena, "include \"%s\"", missing.name));
    return is_own || missing_file_places(failure).count ? NULL : missing.name;
}

FilePlaces missing_file_places(const Failure *failure)
{
    enum { MOST_OWN_FOLDERS = 5000 };
    Arena *arena = failure->arena;
    FileSearch search = {failure, arena, missing_file_of(failure)};
    const NvccFacts *nvcc = &failure->build->machine->observation->facts.nvcc;
    const char *here = path_absolute(arena, ".");
    if (!search.missing.kind || is_made_by_the_build(failure, &search.missing))
        return search.meant;
    const StrList own_folders = path_glob(arena, here, "{.,*/,*/*/,*/*/*/}");
    VEC_EACH (folder, own_folders)
        if (search.missing.kind != MISSING_PACKAGE && folder - own_folders.items < MOST_OWN_FOLDERS)
            look_in(&search, *folder, false);
    search.project_has_one = search.others.count;
    look_in_settings(&search, NAMED_BY_VARIABLE);
    /* conda puts NCCL beside nvcc, where nvcc does not look. */
    if (nvcc->layout == LAYOUT_CONDA)
        look_below(&search, path_parent(arena, path_parent(arena, nvcc->place.path)),
                   cuda_library_of_header(search.missing.name) || cuda_library_of_link(search.missing.name));
    look_in_settings(&search, NAMED_BY_FOLDER);
    look_in_words(&search, command_all_words(arena, failure_command(failure)), here);
    VEC_EACH (program, failure->recording.programs)
        if (step_counts(arena, *program))
            look_in_words(&search, (*program)->argv, (*program)->folder);
    look_in_python(&search);
    look_in_settings(&search, NOT_NAMED);
    /* A library that was built next door. */
    const StrList neighbours = path_glob(arena, here, "../{.,*,*/build,*/install}");
    VEC_EACH (neighbour, neighbours)
        if (path_is_folder(path_join(arena, *neighbour, "include")))
            look_below(&search, *neighbour, false);
    VEC_EACH (place, search.others)
        VEC_PUSH(arena, &search.meant, *place);
    return search.meant;
}
