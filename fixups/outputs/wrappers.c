#include "fixups/outputs/wrappers.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>
#include <unistd.h>

#define COOKIE "#%Module"
#define DEFAULT_NOTE "# Written by cucanary module, so that the site's default stays the default: "

typedef struct {
    Arena *arena;
    const char *out;
    Wrappers wrappers;
    const char *other; /* the first module, or link to a folder of them, that is no wrapper */
} Walk;

static ModuleAuthor author_of(Arena *arena, const char *file, ModuleStamp *stamp)
{
    *stamp = (ModuleStamp){0};
    return path_link_target(arena, file) ? AUTHOR_OTHER : module_author(arena, file_text(arena, file), stamp);
}

static void read_file(Walk *walk, const char *relative)
{
    Arena *arena = walk->arena;
    const char *file = path_join(arena, walk->out, relative);
    const bool is_lua = str_ends(file, ".lua");
    if (!is_lua && !path_is_folder(file) && !str_starts(file_head(arena, file, strlen(COOKIE)), COOKIE))
        return;
    ModuleStamp stamp;
    author_of(arena, file, &stamp);
    const char *name = str_slice(arena, relative, strlen(relative) - (is_lua ? strlen(".lua") : 0));
    ModuleForm form = {is_lua ? SYNTAX_LUA : SYNTAX_TCL, .snippet = true, .version = "", .original = stamp.original};
    if (stamp.original && module_parse_name(arena, name, &form, &(Error){0}))
        VEC_PUSH(arena, &walk->wrappers, {{walk->out, form}, stamp.compiler});
    else if (!walk->other)
        walk->other = file;
}

static void read_folder(Walk *walk, const char *relative)
{
    Arena *arena = walk->arena;
    const StrList names = path_list(arena, relative ? path_join(arena, walk->out, relative) : walk->out);
    VEC_EACH (name, names) {
        const char *below = relative ? path_join(arena, relative, *name) : *name;
        const char *path = path_join(arena, walk->out, below);
        if (str_fits(*name, ".modulerc* .modulecache .version* .cucanary __cucanary"))
            continue;
        if (path_is_folder(path) && !path_link_target(arena, path))
            read_folder(walk, below);
        else
            read_file(walk, below);
    }
}

bool wrappers_list(Arena *arena, const char *out, Wrappers *wrappers, Error *error)
{
    Walk walk = {arena, out};
    read_folder(&walk, NULL);
    *wrappers = walk.wrappers;
    return !walk.other || path_exists(path_join(arena, out, WRAPPERS_MARK)) ||
           error_set(error, ERROR_INPUT,
                     "refusing --out '%s': it is a tree of other modules, such as '%s'\n"
                     "give --site a folder of its own, which then goes before the site's on MODULEPATH",
                     out, walk.other);
}

/* With the folders that this leaves empty, which `module avail` could still list. */
static bool remove_file(Arena *arena, const char *out, const char *file, Error *error)
{
    if (unlink(file) != 0)
        return error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", file);
    const char *folder = path_parent(arena, file);
    while (!path_is_inside(out, folder) && rmdir(folder) == 0)
        folder = path_parent(arena, folder);
    return true;
}

bool wrapper_remove(Arena *arena, const ModulePlace *place, bool dry_run, Error *error)
{
    const char *file = module_file(arena, place);
    ModuleStamp stamp;
    if (author_of(arena, file, &stamp) != AUTHOR_US || !stamp.original)
        return error_set(
            error, ERROR_INPUT,
            "'%s' is of no more use, but it was edited by hand\nremove it yourself, as users still load it", file);
    return dry_run || remove_file(arena, place->out, file, error);
}

/* The name is in both lines, so that a mark which the admin has changed is no longer ours. */
static const char *default_mark(Arena *arena, const char *full_name)
{
    const char *quoted = module_quote(arena, SYNTAX_TCL, full_name);
    return str_format(arena, DEFAULT_NOTE "%s\nmodule-version %s default\n", quoted, quoted);
}

static bool admin_names_default(Arena *arena, const char *folder, const char *modulerc)
{
    const char *in_lua = file_text(arena, path_join(arena, folder, ".modulerc.lua"));
    return path_exists(path_join(arena, folder, ".version")) || path_exists(path_join(arena, folder, "default")) ||
           str_capture(arena, str_format(arena, "%s\n%s", modulerc, in_lua ? in_lua : ""),
                       "^\\s*(module[-_]version.*\\bdefault\\b|set\\s+ModulesVersion)");
}

bool wrappers_mark_default(Arena *arena, const ModulePlace *place, const char *full_name, Error *error)
{
    const char *folder = path_join(arena, place->out, place->form.name), *file = path_join(arena, folder, ".modulerc");
    const char *was;
    if (path_link_target(arena, file))
        return true;
    if (!file_text_if_present(arena, file, &was, error))
        return false;
    const char *text = was ? was : COOKIE "\n", *marked = str_capture(arena, text, "^" DEFAULT_NOTE "\"(.*)\"$");
    text = marked ? str_replace(arena, text, default_mark(arena, marked), "") : text;
    if (full_name && !admin_names_default(arena, folder, text))
        text = str_format(arena, "%s%s%s", *text ? text : COOKIE, str_ends(text, "\n") ? "" : "\n",
                          default_mark(arena, full_name));
    if (str_equal(text, was ? was : COOKIE "\n"))
        return true;
    return str_equal(text, COOKIE "\n") ? remove_file(arena, place->out, file, error)
                                        : file_replace(arena, file, text, FILE_MODE_DATA, error);
}
