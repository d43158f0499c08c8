#include "search/settings.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "formats/variables.h"
#include "search/complaints.h"
#include "search/hidden_files.h"

#include <string.h>

/* Of settings with equal evidence, which to take out first. */
typedef enum { RANK_MAY_GO, RANK_USUAL, RANK_LAST, RANK_COUNT } Rank;

typedef struct {
    Change *change;
    Rank rank;
    bool supplies; /* it says where something is, so a build may well need it */
} Setting;

typedef struct {
    Arena *arena;
    const SettingsSource *source;
    const char *complaints;
    StepFiles files;
    VEC(Setting) settings;
} SettingsReader;

const char *setting_folder(Arena *arena, Env env, const Change *setting)
{
    const char *folder = NULL;
    if (setting->kind == CHANGE_UNSET)
        folder = env_get(env, setting->variable);
    else if (setting->kind == CHANGE_DROP_FLAG)
        folder = str_capture(arena, setting->value, "^-(?:[ILB]|isystem) *(.+)");
    else if (setting->kind == CHANGE_DROP_ENTRY)
        folder = *setting->value ? setting->value : ".";
    return path_is_folder(folder) ? folder : NULL;
}

static bool was_read(const SettingsReader *reader, const char *path)
{
    return str_starts(path, "/") && strlist_has(reader->files.read, path);
}

static Setting *add(SettingsReader *reader, Change made, bool is_named, StrList siblings)
{
    Arena *arena = reader->arena;
    Change *change = ARENA_NEW(arena, Change);
    *change = made;
    const bool is_documented = variable_facts(change->variable).effect;
    const char *folder = setting_folder(arena, reader->source->env, change);
    if (folder && change->kind != CHANGE_UNSET)
        find_hidden_file(arena, &reader->files, folder, siblings, change);
    /* PATH chooses only among its own entries, and not between the nvcc.profile of a fix folder and of its toolkit. */
    if (change->hidden && str_equal(change->variable, "PATH") &&
        !paths_have(siblings, path_parent(arena, change->hidden)))
        change->hiding = change->hidden = NULL;
    const bool is_one_of_many_folders = folder && change->kind != CHANGE_UNSET;
    change->evidence = is_named || change->hidden                 ? EVIDENCE_SEEN
                       : is_documented && !is_one_of_many_folders ? EVIDENCE_DOCUMENTED
                                                                  : EVIDENCE_NONE;
    const Rank rank = variable_has(change->variable, VARIABLE_MAY_GO) ? RANK_MAY_GO : RANK_USUAL;
    VEC_PUSH(arena, &reader->settings, {change, rank, folder && (change->kind != CHANGE_UNSET || !is_documented)});
    return &reader->settings.items[reader->settings.count - 1];
}

static void add_flags(SettingsReader *reader, const char *name, const char *value, bool only_dashed)
{
    const StrList flags = options_in_text(reader->arena, value);
    VEC_EACH (flag, flags) {
        if (!str_contains(env_get(reader->source->users, name), *flag) || (only_dashed && **flag != '-') ||
            strlist_has((StrList){flags.items, (size_t)(flag - flags.items)}, *flag) ||
            (reader->source->keeps_switches && option_has(*flag, OPTION_SWITCH)))
            continue;
        const Change change = {CHANGE_DROP_FLAG, name, *flag, .is_chosen = option_has(*flag, OPTION_CHOSEN)};
        Setting *setting =
            add(reader, change, complaints_name_flag(reader->arena, reader->complaints, *flag), (StrList){0});
        setting->supplies |=
            str_starts(*flag, "-Wl,-rpath") || (str_starts(*flag, "-l") && !str_equal(*flag, "-lineinfo"));
        /* Of -Wall and -Werror, the one that asks for the warning goes first. */
        setting->rank = str_equal(*flag, "-Werror")         ? RANK_LAST
                        : option_has(*flag, OPTION_SELECTS) ? RANK_USUAL
                                                            : RANK_MAY_GO;
    }
}

static bool gives_the_stack(const SettingsReader *reader, const char *entry)
{
    VEC_EACH (program, reader->source->programs)
        if (path_same_file(path_parent(reader->arena, env_which(reader->arena, reader->source->env, *program)), entry))
            return true;
    return false;
}

static void add_entries(SettingsReader *reader, const char *name, const char *value)
{
    Arena *arena = reader->arena;
    const bool is_path = str_equal(name, "PATH");
    const StrList entries = str_fields(arena, value, ':'),
                  own = str_fields(arena, env_get(reader->source->users, name), ':');
    VEC_EACH (entry, entries) {
        const size_t place = (size_t)(entry - entries.items);
        if (!strlist_has(own, *entry) || (is_path && str_fits(*entry, "/bin /usr/bin /sbin /usr/sbin")) ||
            strlist_has((StrList){entries.items, place}, *entry))
            continue;
        const Change change = {CHANGE_DROP_ENTRY, name, *entry,
                               .is_chosen = is_path && gives_the_stack(reader, *entry)};
        add(reader, change, complaints_name(reader->complaints, *entry) || was_read(reader, *entry),
            (StrList){entry + 1, entries.count - place - 1});
    }
}

static bool is_list(const char *name, const char *value)
{
    if (variable_has(name, VARIABLE_LIST) || (str_fits(name, "*PATH *DIRS") && !variable_has(name, VARIABLE_MAY_GO)))
        return *value;
    return str_fits(value, "/*:/*");
}

static bool is_chosen(Arena *arena, Env env, const char *name)
{
    const char *value = env_get(env, name);
    return variable_has(name, VARIABLE_CHOOSES) ||
           (variable_has(name, VARIABLE_TOOLKIT) &&
            (path_is_file(path_join(arena, value, "bin/nvcc")) || env_which(arena, env, value)));
}

static void read_variable(SettingsReader *reader, const char *name, const char *value)
{
    const SettingsSource *source = reader->source;
    const Change whole = {CHANGE_UNSET, name, .is_chosen = is_chosen(reader->arena, source->env, name)};
    const bool has_flags = variable_has(name, VARIABLE_FLAGS) || *value == '-' ||
                           (variable_has(name, VARIABLE_INJECTS) && strchr(value, ' '));
    /* env.sh could not spell a flag that lies between tabs, and must not spell a secret. */
    const bool has_parts = (has_flags || whole.is_chosen || is_list(name, value)) && value[strspn(value, " ")] &&
                           !strpbrk(value, "\t\n") && !env_is_secret(source->env, name);
    if (has_parts && (has_flags || whole.is_chosen))
        add_flags(reader, name, value, whole.is_chosen);
    else if (has_parts)
        add_entries(reader, name, value);
    if ((!has_parts || whole.is_chosen) && !str_equal(name, "PATH") && str_equal(env_get(source->users, name), value))
        add(reader, whole,
            complaints_name(reader->complaints, name) || complaints_name(reader->complaints, value) ||
                was_read(reader, value),
            (StrList){0});
}

static void sort_into(Arena *arena, const Setting *setting, Settings *settings)
{
    const Change *change = setting->change;
    /* Another locale would make the same failure look different. */
    const bool is_spared = change->is_chosen || variable_has(change->variable, VARIABLE_LOCALE);
    const bool is_sparable = !setting->supplies || change->evidence == EVIDENCE_SEEN;
    if (!is_spared && change->evidence == EVIDENCE_SEEN)
        VEC_PUSH(arena, &settings->seen, change);
    if (!is_spared && is_sparable)
        VEC_PUSH(arena, &settings->sparable, change);
    if (!is_spared)
        VEC_PUSH(arena, &settings->unchosen, change);
    if (is_spared || is_sparable)
        VEC_PUSH(arena, &settings->with_chosen, change);
}

Settings settings_read(Arena *arena, const SettingsSource *source)
{
    SettingsReader reader = {arena, source, complaints_in(arena, source->output)};
    if (source->recording && source->step)
        reader.files = step_files(arena, source->recording, source->step);
    VEC_EACH (entry, source->env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "=")), *value = str_after(*entry, "=");
        if (value && env_name_is_plain(name) && !variable_has(name, VARIABLE_STAYS) &&
            !(source->keeps_switches && variable_has(name, VARIABLE_SWITCH)))
            read_variable(&reader, name, value);
    }
    /* Equals keep their order, since an early entry of a list hides a later one. */
    Settings settings = {0};
    for (int evidence = EVIDENCE_SEEN; evidence >= (int)EVIDENCE_NONE; evidence--)
        for (Rank rank = 0; rank < RANK_COUNT; rank++)
            VEC_EACH (setting, reader.settings)
                if ((int)setting->change->evidence == evidence && setting->rank == rank)
                    sort_into(arena, setting, &settings);
    return settings;
}

const char *setting_label(Arena *arena, Env env, const Change *setting)
{
    const char *name = setting->variable;
    if (setting->kind != CHANGE_UNSET)
        return str_format(arena, "one %s of %s, %s", setting->kind == CHANGE_DROP_FLAG ? "flag" : "entry", name,
                          *setting->value ? setting->value : "the empty one");
    if (env_is_secret(env, name) || !variable_facts(name).effect || !env_get(env, name))
        return str_format(arena, "the variable %s", name);
    return str_format(arena, "the variable %s=%s", name,
                      text_shorten(arena, text_shell_word(arena, env_get(env, name)), 200));
}

const char *setting_effect(Arena *arena, const Change *setting)
{
    const char *effect = variable_facts(setting->variable).effect;
    if (setting->hidden)
        return str_format(arena, "its %s hides %s", path_name(setting->hiding), setting->hidden);
    if (!effect)
        return NULL;
    return str_format(
        arena, "%s %s%s", setting->variable, effect,
        setting->kind == CHANGE_DROP_ENTRY && !*setting->value ? ", and an empty entry means the current folder" : "");
}
