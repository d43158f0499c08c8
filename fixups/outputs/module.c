#include "fixups/outputs/module.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "fixups/outputs/module_settings.h"

#include <string.h>
#include <unistd.h>

#define OLD_FOLDERS ".cucanary/.svn" /* of 0.1.0 and 0.2.0 */
#define NAME_PART "[A-Za-z0-9][A-Za-z0-9._+-]*"
enum { LONGEST_NAME = 160 };

bool module_parse_name(Arena *arena, const char *text, ModuleForm *form, Error *error)
{
    const bool plain =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._+-/") == strlen(text);
    if (!plain || strlen(text) > LONGEST_NAME || !str_capture(arena, text, "^(" NAME_PART ")(/" NAME_PART ")*$"))
        return error_set(error, ERROR_INPUT,
                         "--name '%s' is not NAME[/VERSION]: up to %d letters, digits and . _ + -, with a letter or a "
                         "digit first in each part",
                         text, LONGEST_NAME);
    const char *slash = strrchr(text, '/');
    if (slash && (str_ends(text, ".lua") || str_equal(slash, "/default")))
        return error_set(error, ERROR_INPUT, "--name '%s': to Lmod, a version cannot be 'default' or end in .lua",
                         text);
    form->name = slash ? str_slice(arena, text, (size_t)(slash - text)) : text;
    form->version = slash ? slash + 1 : form->version;
    return true;
}

const char *module_file(Arena *arena, const ModulePlace *place)
{
    return str_format(arena, "%s%s", path_join(arena, place->out, module_full_name(arena, &place->form)),
                      place->form.syntax == SYNTAX_LUA ? ".lua" : "");
}

const char *module_compiler_key(Arena *arena, const Observation *observation)
{
    const Compiler *compiler = &observation->facts.host.compiler;
    const char *real = path_real(arena, compiler->path);
    return str_format(arena, "%s%d-%.6s", vendor_name(compiler->vendor), compiler->version.major,
                      text_sha256(arena, str_format(arena, "%s %s", observation->facts.os.cpu, real ? real : "")));
}

/* Each file has a folder of its own, so that writing one never changes what another was proven with. */
static const char *folder_among(Arena *arena, const char *folders, const ModulePlace *place, const char *compiler_key)
{
    return str_format(arena, "%s/%s-%s-%s", path_join(arena, place->out, folders),
                      module_full_name(arena, &place->form), compiler_key,
                      place->form.syntax == SYNTAX_LUA ? "lua" : "tcl");
}

const char *module_folder(Arena *arena, const ModulePlace *place, const char *compiler_key)
{
    return folder_among(arena, MODULE_FOLDERS, place, compiler_key);
}

const char *module_earlier_folder(Arena *arena, const ModulePlace *place, const char *compiler_key)
{
    const char *folder = module_folder(arena, place, compiler_key),
               *old = folder_among(arena, OLD_FOLDERS, place, compiler_key);
    return !path_exists(folder) && path_exists(old) ? old : folder;
}

/* The site's own fragments move on with the fixes. The old folder stays, since build folders record its path. */
static bool write_folder(FolderWrite *write, const ModulePlace *place, const char *key, Outcome *outcome, Error *error)
{
    Arena *arena = write->set->arena;
    const char *folder = module_folder(arena, place, key), *earlier = module_earlier_folder(arena, place, key);
    const char *fragments = path_join(arena, folder, FRAGMENT_FOLDER);
    FixFolder old = {0};
    if ((!write->dry_run && !str_equal(earlier, folder) && !fix_folder_read(arena, earlier, &old, error)) ||
        !fix_folder_write(write, folder, outcome, error))
        return false;
    VEC_EACH (fragment, old.site_fragments)
        if (!folder_make(arena, fragments, error) ||
            !file_replace(arena, path_join(arena, fragments, fragment->name), fragment->text, FILE_MODE_DATA, error))
            return false;
    return true;
}

static bool can_make_in(Arena *arena, const char *folder, Error *error)
{
    while (!path_exists(folder) && !path_link_target(arena, folder) && strlen(folder) > 1)
        folder = path_parent(arena, folder);
    if (!path_is_folder(folder))
        return error_set(error, ERROR_INPUT, "refusing '%s': it is not a folder", folder);
    return access(folder, W_OK | X_OK) == 0 || error_errno(error, ERROR_SYSTEM, "cannot write in '%s'", folder);
}

static bool read_stamp(Arena *arena, const ModulePlace *place, const char *verb, ModuleStamp *stamp, Error *error)
{
    const char *file = module_file(arena, place);
    *stamp = (ModuleStamp){0};
    const bool is_link = path_link_target(arena, file) != NULL, is_wrapper = place->form.original != NULL;
    if (!is_link && !path_exists(file))
        return true;
    const ModuleAuthor author = is_link ? AUTHOR_OTHER : module_author(arena, file_text(arena, file), stamp);
    if (author == AUTHOR_US && is_wrapper == (stamp->original != NULL))
        return true;
    return error_set(
        error, ERROR_INPUT, "refusing to %s '%s': %s\n%s", verb, file,
        author == AUTHOR_OTHER ? "cucanary did not write it"
        : author != AUTHOR_US  ? "it was edited by hand"
        : is_wrapper           ? "it was written without --site, and stands alone"
                               : "--site wrote it, to mend the site's module",
        is_wrapper
            ? "choose another --out, or move it away"
            : "choose another --name or --out, or move it away; to add the fixes to it, write a --snippet elsewhere");
}

bool module_inspect(Arena *arena, const ModulePlace *place, ModuleStamp *stamp, Error *error)
{
    const char *file = module_file(arena, place);
    if (!read_stamp(arena, place, "overwrite", stamp, error))
        return false;
    /* Lmod takes a Lua file before the Tcl one of the same name. */
    ModulePlace twin = *place;
    ModuleStamp hidden = {0};
    twin.form.syntax = SYNTAX_TCL;
    if (place->form.syntax == SYNTAX_LUA && !stamp->compiler && !read_stamp(arena, &twin, "hide", &hidden, error))
        return false;
    *stamp = stamp->compiler ? *stamp : hidden;
    return can_make_in(arena, path_parent(arena, file), error) &&
           can_make_in(arena, path_parent(arena, module_folder(arena, place, "")), error);
}

bool module_may_replace(Arena *arena, const ModulePlace *place, ModuleStamp stamp, const char *compiler_key,
                        Error *error)
{
    const char *name = module_full_name(arena, &place->form);
    return !stamp.compiler || str_equal(stamp.compiler, compiler_key) ||
           error_set(error, ERROR_INPUT,
                     "refusing to replace the module %s in '%s': it is for another compiler (%s, not %s)\n"
                     "give each compiler its own --out or name, as in --name %s-%.*s, or remove that module",
                     name, place->out, stamp.compiler, compiler_key, name, (int)strcspn(compiler_key, "-"),
                     compiler_key);
}

static bool mark_as_wrappers(Arena *arena, const ModulePlace *place, Error *error)
{
    const char *mark = path_join(arena, place->out, WRAPPERS_MARK);
    return !place->form.original || path_exists(mark) ||
           file_replace(arena, mark, "This tree is the --out of cucanary module --site.\n", FILE_MODE_DATA, error);
}

static bool write_locked(const Repair *repair, const ModulePlace *place, StrList arguments, bool dry_run,
                         Outcome *outcome, Error *error)
{
    Arena *arena = repair->set.arena;
    const char *key = module_compiler_key(arena, repair->result->observation), *file = module_file(arena, place);
    const char *folder = module_folder(arena, place, key);
    const ModuleStamp stamp = {key, !str_equal(key, module_compiler_key(arena, repair->set.toolkit))};
    ModuleContent content = module_content(repair, place->form, stamp, folder);
    /* A snippet ends up in a file that lies elsewhere. */
    content.in_tree =
        place->form.snippet && !place->form.original ? NULL : strstr(folder + strlen(place->out), MODULE_FOLDERS);
    const char *text = module_text(arena, &content, error);
    ModuleStamp existing;
    if (!text || !module_inspect(arena, place, &existing, error) ||
        !module_may_replace(arena, place, existing, key, error) ||
        !write_folder(&(FolderWrite){&repair->set, repair->dropped, arguments, dry_run}, place, key, outcome, error))
        return false;
    const char *diff = text_diff(arena, file, file_text(arena, file), text);
    *outcome = (Outcome){outcome->changed || *diff, str_format(arena, "%s%s", diff, outcome->diff), outcome->saved};
    return dry_run || !*diff ||
           (mark_as_wrappers(arena, place, error) && folder_make(arena, path_parent(arena, file), error) &&
            file_replace(arena, file, text, FILE_MODE_DATA, error));
}

bool module_write(const Repair *repair, const ModulePlace *place, StrList arguments, bool dry_run, Outcome *outcome,
                  Error *error)
{
    Arena *arena = repair->set.arena;
    if (dry_run)
        return write_locked(repair, place, arguments, true, outcome, error);
    const char *folders = path_join(arena, place->out, MODULE_FOLDERS);
    const int lock = folder_make(arena, folders, error) ? folder_lock(folders, error) : -1;
    return lock >= 0 && file_close_after(lock, write_locked(repair, place, arguments, false, outcome, error));
}
