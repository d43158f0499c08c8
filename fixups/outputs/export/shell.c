/* For eval. Commands end in semicolons and there are no comments, because csh joins the lines. */
#include "fixups/outputs/export/forms.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"

#include <string.h>

static void add_changed(Arena *arena, Env env, Env other, StrList *names)
{
    VEC_EACH (entry, env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (!strlist_has(other.entries, *entry) && env_name_is_plain(name))
            strlist_push_new(arena, names, name);
    }
}

typedef struct {
    const char *set, *between, *unset;
    const char *output_start, *output_end; /* around a command, for what it prints */
} Syntax;

/* Where a fix has edited a variable that also holds a secret, the shell works the value out from its own. */
static const char *value_word(const Export *export, const Syntax *syntax, const char *name)
{
    Arena *arena = export->arena;
    const char *value = env_get(export->env, name);
    if (!export->folder || !text_holds_secret(arena, value) ||
        !str_equal(env_get(edits_apply(arena, export->caller, export->edits), name), value))
        return text_shell_word(arena, value);
    return str_format(arena, "%s/bin/sh %s %s%s", syntax->output_start,
                      text_shell_word(arena, path_join(arena, export->folder, FOLDER_ENV_VALUE)), name,
                      syntax->output_end);
}

/* With the module system's own records, so that the shell can unload those modules again. */
static const char *as_shell(const Export *export, const Syntax *syntax)
{
    Arena *arena = export->arena;
    Buf script = {.arena = arena};
    StrList names = edited_variables(arena, export_all_edits(export));
    add_changed(arena, export->env, export->caller, &names);
    add_changed(arena, export->caller, export->env, &names);
    VEC_EACH (name, names) {
        if (env_get(export->env, *name))
            buf_format(&script, "%s %s%s%s;\n", syntax->set, *name, syntax->between, value_word(export, syntax, *name));
        else
            buf_format(&script, "%s %s;\n", syntax->unset, *name);
    }
    return buf_text(&script);
}

const char *export_as_sh(const Export *export)
{
    return as_shell(export, &(Syntax){"export", "=", "unset", "\"$(", ")\""});
}

const char *export_as_csh(const Export *export)
{
    return as_shell(export, &(Syntax){"setenv", " ", "unsetenv", "\"`", "`\""});
}
