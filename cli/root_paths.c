#include "cli/root_paths.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "site/fleet/fleet.h"

#include <string.h>

static bool parse_bind(Arena *arena, const char *text, JailBind *bind, Error *error)
{
    /* Habit from container engines adds :ro, which is what happens anyway. */
    const char *pair = str_ends(text, ":ro") ? str_slice(arena, text, strlen(text) - strlen(":ro")) : text;
    const char *colon = path_exists(pair) ? NULL : strrchr(pair, ':');
    const char *host = colon ? str_slice(arena, pair, (size_t)(colon - pair)) : pair;
    if (colon && colon[1] != '/')
        return error_set(error, ERROR_INPUT, "--bind '%s': the path inside must be absolute, and is always read-only",
                         text);
    *bind = (JailBind){path_real(arena, host), path_absolute(arena, colon ? colon + 1 : host), false};
    return bind->source || error_set(error, ERROR_INPUT, "--bind '%s': there is no '%s' on the host", text, host);
}

bool root_paths_check(Invocation *invocation)
{
    JailBind bind;
    VEC_EACH (text, invocation->options.binds)
        if (!parse_bind(invocation->arena, *text, &bind, &invocation->error))
            return false;
    VEC_EACH (entry, invocation->options.env)
        if (!str_capture(invocation->arena, *entry, "^[A-Za-z_][A-Za-z0-9_]*="))
            return error_set(&invocation->error, ERROR_INPUT, "--env '%s' is not NAME=VALUE", *entry);
    return true;
}

/* Under its own name, so that the paths in the report are the host's. */
static bool share(Invocation *inside, Jail *jail, const char **path, bool writable)
{
    Arena *arena = inside->arena;
    if (!*path)
        return true;
    const char *real = path_real(arena, *path);
    if (!real)
        return error_errno(&inside->error, ERROR_INPUT, "cannot read '%s'", *path);
    *path = path_absolute(arena, *path);
    VEC_PUSH(arena, &jail->binds, (JailBind){real, *path, writable});
    return true;
}

static bool share_for_writing(Invocation *inside, Jail *jail, const char **folder)
{
    if (path_exists(*folder) && !path_is_folder(*folder))
        return error_set(&inside->error, ERROR_INPUT, "'%s' is not a folder", *folder);
    return !*folder || (folder_make(inside->arena, *folder, &inside->error) && share(inside, jail, folder, true));
}

static bool share_module_folder(Invocation *inside, const char *scratch, Jail *jail)
{
    Arena *arena = inside->arena;
    const char **out = &inside->options.out, *empty = path_join(arena, scratch, "out");
    if (!*out || !(inside->subcommand->options & OPTIONS_MODULE))
        return true;
    if (!inside->options.dry_run || path_exists(*out))
        return share_for_writing(inside, jail, out);
    *out = path_absolute(arena, *out);
    VEC_PUSH(arena, &jail->binds, (JailBind){empty, *out, true});
    return folder_make(arena, empty, &inside->error);
}

/* Mounted below /tmp and not at their own paths: the canaries of a policy in /etc would hide the image's /etc. */
static void share_canary_folders(Invocation *inside, Jail *jail)
{
    SiteCanaries moved = {0};
    VEC_EACH (canary, inside->policy.canaries) {
        SiteCanary copy = *canary;
        const char *real = path_real(inside->arena, canary->folder);
        copy.folder = real ? str_format(inside->arena, "/tmp/canary-%zu", moved.count + 1) : NULL;
        if (real)
            VEC_PUSH(inside->arena, &jail->binds, (JailBind){real, copy.folder, false});
        VEC_PUSH(inside->arena, &moved, copy);
    }
    inside->policy.canaries = moved;
}

static bool share_log(Invocation *inside, Jail *jail)
{
    StrList *operands = &inside->options.operands;
    if (!(inside->subcommand->options & OPTIONS_EXPLAIN) || !operands->count)
        return true;
    *operands = strlist_copy(inside->arena, *operands);
    const char **log = &operands->items[0];
    /* These name descriptors, which are inherited. */
    if (str_equal(*log, "-") || str_starts(*log, "/dev/fd/") || str_equal(*log, "/dev/stdin"))
        return true;
    return (!path_exists(*log) && !strpbrk(*log, "./")) || share(inside, jail, log, false);
}

bool root_paths_share(Invocation *inside, const char *scratch, Jail *jail)
{
    Options *options = &inside->options;
    VEC_EACH (text, options->binds) {
        JailBind bind;
        if (!parse_bind(inside->arena, *text, &bind, &inside->error))
            return false;
        VEC_PUSH(inside->arena, &jail->binds, bind);
    }
    share_canary_folders(inside, jail);
    return share(inside, jail, &options->source, false) && share_log(inside, jail) &&
           share_for_writing(inside, jail, &options->keep) && share_module_folder(inside, scratch, jail);
}

const char *root_paths_apptainer_line(const Invocation *invocation, const char *image)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    const char *program = fleet_find_program(arena, invocation->env, NULL);
    StrList words = STRLIST(arena, "apptainer", "exec", "--cleanenv", "--bind",
                            str_format(arena, "%s:/opt/cucanary-static:ro", program ? program : "cucanary-static"));
    VEC_EACH (text, options->binds) {
        JailBind bind = {0};
        if (parse_bind(arena, *text, &bind, NULL))
            STRLIST_ADD(arena, &words, "--bind", str_format(arena, "%s:%s:ro", bind.source, bind.target));
    }
    VEC_EACH (entry, options->env)
        STRLIST_ADD(arena, &words, "--env", *entry);
    STRLIST_ADD(arena, &words, image, "/opt/cucanary-static", invocation->subcommand->name);
    strlist_extend(arena, &words, options_as_arguments(arena, &invocation->given, ~(unsigned)OPTIONS_ROOT));
    if (options->operands.count)
        strlist_push(arena, &words, "--");
    strlist_extend(arena, &words, options->operands);
    return text_shell_line(arena, words);
}
