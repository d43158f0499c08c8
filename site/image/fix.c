#include "site/image/fix.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "fixups/outputs/folder.h"
#include "report/tree.h"
#include "run/process.h"
#include "run/shell.h"

#include <string.h>

enum { COPY_SECONDS = 600 };

bool image_fix_is_for_an_image(Arena *arena, const char *folder)
{
    return folder && str_equal(manifest_folder(manifest_read(arena, folder, NULL)), IMAGE_FIX_PATH);
}

const char *image_fix_default_folder(Arena *arena, Env host, const char *image)
{
    const char *data = env_get(host, "XDG_DATA_HOME"), *home = env_get(host, "HOME"),
               *path = path_absolute(arena, image);
    if (!str_starts(data, "/"))
        data = str_starts(home, "/") ? path_join(arena, home, ".local/share") : NULL;
    return data ? str_format(arena, "%s/cucanary/image-%s-%.8s", data, path_name(path), text_sha256(arena, path))
                : NULL;
}

static const char *staged_folder(Arena *arena, const char *scratch)
{
    return str_format(arena, "%s/installed/%s", scratch, path_name(IMAGE_FIX_PATH));
}

static bool copy_folder(Arena *arena, const char *from, const char *to, Env host, Error *error)
{
    const Command command = {
        .argv = STRLIST(arena, "cp", "-RPT", "--preserve=mode", "--", from, to), .env = host, .timeout = COPY_SECONDS};
    const Run *run = process_run(arena, &command);
    return run_passed(run) ||
           error_set(error, ERROR_SYSTEM, "cannot copy '%s' to '%s': %s", from, to, run_first_error(arena, run));
}

bool image_fix_stage(Arena *arena, const char *folder, const char *scratch, Env host, Jail *jail, Error *error)
{
    const char *staged = staged_folder(arena, scratch);
    if (path_exists(folder) && !fix_folder_read(arena, folder, &(FixFolder){0}, error))
        return false;
    const bool has_files = path_list(arena, folder).count > 0;
    if (has_files && !image_fix_is_for_an_image(arena, folder))
        return error_set(error, ERROR_INPUT, "refusing '%s': that fix folder is for this machine, not an image",
                         folder);
    /* The earlier folder goes in, so that `fix` can tell what changed, and keep its fixes and the site's fragments. */
    if (!folder_make(arena, path_parent(arena, staged), error) ||
        (has_files && !copy_folder(arena, folder, staged, host, error)))
        return false;
    VEC_PUSH(arena, &jail->binds,
             (JailBind){path_real(arena, path_parent(arena, staged)), path_parent(arena, IMAGE_FIX_PATH), true});
    return true;
}

/* A Containerfile cannot read a script, so it needs the values that env.sh gives in this image. */
bool image_fix_note_variables(Arena *arena, Env env, json_t *report, Error *error)
{
    Env after = env;
    if (!shell_read_scripts(arena, STRLIST(arena, IMAGE_FIX_PATH "/env.sh"), &after, error))
        return false;
    StrList changed = {0};
    VEC_EACH (entry, after.entries)
        if (!strlist_has(env.entries, *entry))
            strlist_push(arena, &changed, *entry);
    VEC_EACH (entry, env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (!env_get(after, name) && !str_equal(name, "PS1"))
            strlist_push(arena, &changed, str_format(arena, "%s=", name));
    }
    strlist_sort(&changed);
    json_object_set_new(report, "install", json_pack("{so}", "variables", tree_texts(changed)));
    return true;
}

static const char *containerfile_quoted(Arena *arena, const char *text)
{
    text = str_replace(arena, str_replace(arena, text, "\\", "\\\\"), "\"", "\\\"");
    return str_format(arena, "\"%s\"", str_replace(arena, text, "$", "\\$"));
}

static void add_install_lines(Arena *arena, json_t *install, const char *folder)
{
    const char *name = path_name(folder);
    const bool plain = str_equal(text_shell_word(arena, name), name);
    StrList containerfile = STRLIST(
        arena, plain ? str_format(arena, "COPY %s " IMAGE_FIX_PATH, name)
                     : str_format(arena, "COPY [%s, \"" IMAGE_FIX_PATH "\"]", containerfile_quoted(arena, name)));
    const StrList variables = tree_get_texts(arena, install, "variables");
    VEC_EACH (entry, variables)
        strlist_push(arena, &containerfile,
                     str_format(arena, "ENV %.*s=%s", (int)strcspn(*entry, "="), *entry,
                                containerfile_quoted(arena, str_after(*entry, "="))));
    /* Not %files, which follows the folder's links, and those lead into the image. */
    const char *destination = "\"${APPTAINER_ROOTFS:?}\"";
    const StrList apptainer = STRLIST(
        arena, "%setup", str_format(arena, "    mkdir -p %s%s", destination, path_parent(arena, IMAGE_FIX_PATH)),
        str_format(arena, "    cp -RPT --preserve=mode %s %s%s", text_shell_word(arena, folder), destination,
                   IMAGE_FIX_PATH),
        "%environment", str_format(arena, "    . %s/env.sh", IMAGE_FIX_PATH));
    json_object_set_new(install, "path", json_string(IMAGE_FIX_PATH));
    json_object_set_new(install, "containerfile", tree_texts(containerfile));
    json_object_set_new(install, "apptainer", tree_texts(apptainer));
}

bool image_fix_deliver(Arena *arena, const char *folder, const char *scratch, json_t *report, Error *error)
{
    if (json_is_true(json_object_get(report, "changed")) &&
        !fix_folder_copy(arena, staged_folder(arena, scratch), folder, error))
        return false;
    const Substitution on_the_host = {IMAGE_FIX_PATH, folder, true};
    size_t index;
    json_t *fixes = json_object_get(report, "fixes"), *fix;
    json_array_foreach (fixes, index, fix)
        tree_substitute(json_object_get(fix, "files"), on_the_host);
    tree_substitute(json_object_get(report, "saved"), on_the_host);
    json_object_set_new(report, "folder", tree_text(folder));
    add_install_lines(arena, json_object_get(report, "install"), folder);
    return true;
}
