/* What a run put where other jobs write too: a prefix, a Python's packages, PyTorch's cache. None of them is walked. */
#include "repair/made/files.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "project/build_folder.h"

#include <string.h>

enum { MOST_PLACES = 200 };

static void add(MadeFiles *made, StrList *list, const char *path)
{
    if (made_is_product(made, path) && !strlist_has(made->in_trees, path) && !strlist_has(made->prebuilt, path))
        strlist_push_new(made->arena, list, path);
}

static void add_place(Arena *arena, StrList *places, const char *path)
{
    const char *folder = path_is_file(path) ? path_parent(arena, path_absolute(arena, path)) : path;
    if (places->count < MOST_PLACES && path_is_folder(folder))
        strlist_push_new(arena, places, path_real(arena, folder));
}

/* From lines such as "-- Installing: /opt/bin/app", "install app /opt/bin", "cc -o .out/app" and "Linking CUDA
 * executable /opt/bin/app", in the output or in a script. */
static void add_places_said(const MadeFiles *made, StrList *places)
{
    Arena *arena = made->arena;
    const StrList lines = str_split(arena, made->said, "\r\n");
    VEC_EACH (line, lines) {
        const char *output = str_after(*line, " -o ");
        const bool ends_in_a_place = !output && (strstr(*line, "nstall") || strstr(*line, "Linking ") ||
                                                 str_starts(*line, "cp ") || str_starts(*line, "mv "));
        const StrList words = str_split(arena, ends_in_a_place ? *line : NULL, " \t'\"\033");
        const char *last = output ? str_slice(arena, output, strcspn(output, " ")) : NULL;
        /* A word such as "[0m" is what is left of a colour. */
        VEC_EACH (word, words)
            last = **word == '[' ? last : *word;
        if (str_fits(last, "/* ../* .[!/]*/*") && !str_fits(last, "*.[oh] *.hpp *.cmake"))
            add_place(arena, places, last);
    }
}

/* A silent makefile may have BIN = ../bin, or write to $(HOME)/bin. */
static void add_places_in_makefile(const MadeFiles *made, StrList *places)
{
    Arena *arena = made->arena;
    const char *makefile = made->makefiles.count ? made->makefiles.items[0] : NULL,
               *home = env_get(made->build->env, "HOME");
    const StrList words = str_split(arena, file_text(arena, makefile), " \t\r\n=:;'\"");
    VEC_EACH (word, words) {
        if (!str_fits(*word, "../* .[!/]* $[({]HOME[)}]/* ~/*") || (**word != '.' && !home))
            continue;
        const char *path = **word == '.' ? path_join(arena, path_parent(arena, makefile), *word)
                                         : path_join(arena, home, str_after(*word, "/"));
        path = str_slice(arena, path, strcspn(path, "$%"));
        if (made_is_new(made, path))
            add_place(arena, places, path);
    }
}

static void add_prefixes(const MadeFiles *made, StrList *places)
{
    Arena *arena = made->arena;
    const Env env = made->build->env;
    const char *makefile = file_text(arena, "Makefile"), *stage = env_get(env, "DESTDIR"), *home = env_get(env, "HOME");
    const char *const prefixes[] = {env_get(env, "PREFIX"),
                                    cache_value(arena, made->cmake_folder, "CMAKE_INSTALL_PREFIX"),
                                    str_capture(arena, makefile, "^(?:prefix|PREFIX)\\s*[:?]?=\\s*(\\S+)")};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (prefixes[i])
            add_place(arena, places,
                      str_format(arena, "%s%s", stage ? stage : "",
                                 str_replace(arena, prefixes[i], "$(HOME)", home ? home : "")));
}

/* In a shared place such as /usr/local/bin, a new file counts only if the trees have a file of its name, or the run or
 * the makefile speaks of that name. */
static void add_shared(MadeFiles *made, StrList places)
{
    Arena *arena = made->arena;
    json_t *names = tree_set_new(arena);
    const StrList own[] = {made->in_trees, made->older};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        VEC_EACH (path, own[i])
            tree_set_add(names, path_name(*path));
    const char *makefile = file_text(arena, made->makefiles.count ? made->makefiles.items[0] : "Makefile");
    VEC_EACH (place, places) {
        const StrList paths = path_glob(arena, *place, "{,bin/,sbin/,lib/,lib64/,libexec/,lib/*-linux-gnu/}*");
        VEC_EACH (path, paths) {
            const char *name = path_name(*path);
            if (!made_is_product(made, *path) ||
                !(json_object_get(names, name) || text_speaks_of(made->said, name) ||
                  (makefile && text_speaks_of(makefile, name)) ||
                  (str_equal(name, "a.out") && made->command->system == BUILD_COMPILER && path_same_file(*place, "."))))
                continue;
            add(made, &made->installed, *path);
            if (str_fits(name, "lib*.so*"))
                strlist_push_new(arena, &made->library_folders, path_parent(arena, *path));
        }
    }
}

/* NULL stands for the Python on PATH. */
static const char *python_of_command(const MadeFiles *made)
{
    Arena *arena = made->arena;
    if (made->build->shell->stack.python)
        return made->build->shell->stack.python;
    if (made->command->python)
        return made->command->python;
    VEC_EACH (word, made->words) {
        const char *program = str_fits(path_name(*word), "python python[23]* pip pip3*")
                                  ? env_which(arena, made->build->env, *word)
                                  : NULL;
        if (program && str_starts(path_name(*word), "python"))
            return program;
        if (program)
            return str_capture(arena, file_text(arena, program), "^#! *(?:\\S*/env +)?(\\S*python[0-9.]*)(?: |$)");
    }
    return NULL;
}

static bool may_run_python(const MadeFiles *made)
{
    VEC_EACH (word, made->words)
        if (str_fits(path_name(*word), "python python[23]* pip pip3* uv"))
            return true;
    return made->command->system == BUILD_PYTHON || made->command->runs_python ||
           str_contains(made->said, "pip install") || str_contains(made->said, "setup.py") ||
           str_contains(made->log, "Successfully installed");
}

/* `record` is a .dist-info folder, and `said` is in lower case with _ for -, as the names of such folders are. */
static void add_package(MadeFiles *made, const char *site, const char *record, const char *said)
{
    Arena *arena = made->arena;
    const char *name = str_lower(arena, str_slice(arena, path_name(record), strcspn(path_name(record), "-")));
    const char *origin = file_text(arena, path_join(arena, record, "direct_url.json"));
    const char *url = str_capture(arena, origin, "file://([^\"]+)");
    const bool is_of_the_tree = url && path_same_file(str_replace(arena, url, "%20", " "), made->top);
    if (!is_of_the_tree && !text_speaks_of(said, name))
        return;
    /* The tag inside a wheel from an index may say "linux" too. */
    const bool is_prebuilt = str_contains(file_text(arena, path_join(arena, record, "WHEEL")), "manylinux") ||
                             str_contains(origin, "manylinux") ||
                             !(origin || text_speaks_of(said, str_format(arena, "wheel for %s", name)) ||
                               text_speaks_of(said, str_format(arena, "built %s", name)));
    /* PyTorch's own libraries are what the others are judged by. */
    if (is_prebuilt && str_fits(name, "torch nvidia_*"))
        return;
    made->installed_a_package |= is_of_the_tree;
    const StrList lines = str_split(arena, file_text(arena, path_join(arena, record, "RECORD")), "\r\n");
    VEC_EACH (line, lines)
        if (!str_fits(*line, "*.py,* *.pyc,* *.h,*"))
            add(made, is_prebuilt ? &made->prebuilt : &made->installed,
                path_from(arena, site, str_slice(arena, *line, strcspn(*line, ","))));
}

/* `setup.py install` leaves no record, but copies what is in build/lib. */
static void add_copies(MadeFiles *made, const char *site, StrList originals)
{
    Arena *arena = made->arena;
    VEC_EACH (original, originals) {
        const char *rest = str_after(str_after(*original, "/build/lib."), "/");
        const StrList copies = rest ? path_glob(arena, site, str_format(arena, "{,*.egg/}%s", rest)) : (StrList){0};
        VEC_EACH (copy, copies)
            add(made, &made->installed, *copy);
    }
}

static void add_packages(MadeFiles *made)
{
    Arena *arena = made->arena;
    const Env env = made->build->env;
    StrList sites = {0};
    if (may_run_python(made)) {
        Python *python = ARENA_NEW(arena, Python);
        *python = python_ask(arena, env, python_of_command(made));
        made->python = python;
        strlist_extend(arena, &made->sites, python->folders);
    }
    if (!str_is_empty(env_get(env, "VIRTUAL_ENV")))
        strlist_extend(arena, &made->sites, path_glob(arena, env_get(env, "VIRTUAL_ENV"), "lib/python*/site-packages"));
    VEC_EACH (site, made->sites)
        if (path_is_folder(*site))
            strlist_push_new(arena, &sites, path_real(arena, *site));
    const char *said = sites.count ? str_replace(arena, str_lower(arena, made->said), "-", "_") : NULL;
    VEC_EACH (site, sites) {
        const StrList records = path_glob(arena, *site, "*.dist-info");
        VEC_EACH (record, records)
            if (made_is_new(made, path_join(arena, *record, "RECORD")))
                add_package(made, *site, *record, said);
        add_copies(made, *site, made->in_trees);
        add_copies(made, *site, made->older);
    }
}

/* load() builds each extension in a folder of its name, from a build.ninja that names the sources. */
static void add_jit_cache(MadeFiles *made)
{
    Arena *arena = made->arena;
    const Env env = made->build->env;
    const char *named = env_get(env, "TORCH_EXTENSIONS_DIR"), *cache = env_get(env, "XDG_CACHE_HOME");
    cache = str_is_empty(cache) ? path_join(arena, env_get(env, "HOME"), ".cache") : cache;
    const StrList libraries = !str_is_empty(named) ? path_glob(arena, path_absolute(arena, named), "*/*.so")
                                                   : path_glob(arena, cache, "torch_extensions/*/*/*.so");
    VEC_EACH (library, libraries) {
        const char *folder = path_parent(arena, *library);
        if (made_is_new(made, *library) &&
            (text_speaks_of(made->said, path_name(folder)) ||
             (made->cuda_sources.count && str_contains(file_text(arena, path_join(arena, folder, "build.ninja")),
                                                       str_format(arena, "%s/", made->top)))))
            add(made, &made->installed, path_real(arena, *library));
    }
}

void made_add_installed(MadeFiles *made, StrList shared)
{
    add_packages(made);
    add_jit_cache(made);
    add_places_said(made, &shared);
    add_places_in_makefile(made, &shared);
    if (str_contains(made->said, "nstall"))
        add_prefixes(made, &shared);
    add_shared(made, shared);
}
