#include "repair/build/make_variable.h"

#include "base/json.h"
#include "formats/options.h"
#include "search/step.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* Runs a recorded make again with `options`, of which -n or -q keeps it from building. Returns what it printed. */
static const char *ask_make(const Failure *failure, const Program *make, const char *options, const char *name,
                            MakeSetting setting)
{
    enum { MOST_SECONDS = 3 };
    Arena *arena = failure->arena;
    Program program = {.folder = make->folder,
                       .argv = strlist_copy(arena, make->argv),
                       .env = make->env.entries.count ? make->env : failure->env};
    strlist_push(arena, &program.argv, options);
    if (setting.by_environment)
        program.env = env_with(arena, program.env, name, setting.value);
    else if (setting.value)
        strlist_push(arena, &program.argv, str_format(arena, "%s=%s", name, setting.value));
    const TrialPlan plan = {program, "make's list of commands", MOST_SECONDS, .earlier = failure->files};
    const Run *run = trial_confined(arena, &failure->build->budget, &plan).run;
    return run && run->end == RUN_EXITED ? run->output : "";
}

/* The flags of all commands that make has yet to run. After a pass none is left, so -B lists them all. */
static StrList flags_listed(const Failure *failure, const Program *make, const char *name, MakeSetting setting)
{
    Arena *arena = failure->arena;
    const char *output = ask_make(failure, make, make->status ? "-nk" : "-nkB", name, setting);
    /* Two lists whose middles were cut out cannot be compared. */
    const StrList lines = str_split(arena, strlen(output) < PROCESS_OUTPUT_KEPT ? output : NULL, "\n");
    StrList flags = {0};
    VEC_EACH (line, lines) {
        const StrList options = options_in_text(arena, *line);
        VEC_EACH (option, options)
            if (**option == '-')
                strlist_push(arena, &flags, *option);
    }
    return flags;
}

static const char *without_digits(Arena *arena, const char *text)
{
    Buf kept = {.arena = arena};
    for (; *text; text++)
        if (!isdigit((unsigned char)*text))
            buf_add_char(&kept, *text);
    return buf_text(&kept);
}

/* The items of `these` that `those` has less often. */
static StrList surplus(Arena *arena, StrList these, StrList those)
{
    json_t *counts = tree_kept_by(arena, json_object());
    VEC_EACH (item, those)
        json_object_set_new_nocheck(counts, *item,
                                    json_integer(json_integer_value(json_object_get(counts, *item)) + 1));
    StrList left = {0};
    VEC_EACH (item, these) {
        json_t *count = json_object_get(counts, *item);
        if (json_integer_value(count))
            json_integer_set(count, json_integer_value(count) - 1);
        else
            strlist_push(arena, &left, *item);
    }
    return left;
}

/* Whether a flag comes from one of these items of a makefile, as -arch=sm_30 does from 30 or from -arch=sm_$(CC). */
static bool comes_from(Arena *arena, const char *flag, StrList items)
{
    VEC_EACH (item, items) {
        const char *pattern = str_format(arena, "*%s*", *item);
        for (const char *reference; (reference = str_capture(arena, pattern, "\\$[({][^(){}]*[)}]"));)
            pattern = str_replace(arena, pattern, reference, "*");
        if (fnmatch(pattern, flag, 0) == 0)
            return true;
    }
    return false;
}

typedef enum { WAY_HAS_NO_EFFECT, WAY_LOSES_A_FLAG, WAY_WORKS } WayResult;

/* `dropped` are the items that are meant to go. A flag in which only a number changes, such as a date, is not lost. */
static WayResult compare_flags(Arena *arena, StrList before, StrList after, StrList dropped)
{
    if (!before.count || !after.count)
        return WAY_HAS_NO_EFFECT;
    const StrList gone = surplus(arena, before, after), added = surplus(arena, after, before);
    StrList meant = {0}, unmeant = {0}, replacements = {0};
    VEC_EACH (flag, gone)
        strlist_push(arena, comes_from(arena, *flag, dropped) ? &meant : &unmeant, without_digits(arena, *flag));
    VEC_EACH (flag, added)
        strlist_push(arena, &replacements, without_digits(arena, *flag));
    /* Each new flag replaces one old flag, and those that are meant to go have the first claim. */
    if (surplus(arena, unmeant, surplus(arena, replacements, meant)).count)
        return WAY_LOSES_A_FLAG;
    return (dropped.count ? meant.count : added.count) ? WAY_WORKS : WAY_HAS_NO_EFFECT;
}

/* The variable's value once make has read every assignment, with the same edit made in it. NULL if it lacks what is to
 * be dropped, as when the assignment stands in a branch that is not taken. */
static const char *whole_value(const Failure *failure, const BuildOption *option, StrList dropped, StrList added)
{
    Arena *arena = failure->arena;
    const StrList lines = str_split(arena, ask_make(failure, option->make, "-pq", NULL, (MakeSetting){0}), "\n");
    const char *whole = NULL, *start = str_format(arena, "%s ", option->name);
    /* The makes that it starts print their variables before it does. */
    VEC_EACH (line, lines)
        if (str_starts(*line, start) && str_capture(arena, *line, "^\\w+ :?= "))
            whole = str_after(*line, "= ");
    const StrList items = options_in_text(arena, whole);
    if (!whole || surplus(arena, dropped, items).count)
        return NULL;
    StrList edited = surplus(arena, items, dropped);
    strlist_extend(arena, &edited, added);
    return strlist_join(arena, edited, " ");
}

/* An argument of the first make reaches all that it starts. */
static const Program *outermost_make(const Program *make)
{
    for (const Program *outer = make->parent; outer; outer = outer->parent)
        if (program_is_make(outer))
            make = outer;
    return make;
}

MakeSetting make_setting_for(const Failure *failure, const BuildOption *option, const char *value)
{
    Arena *arena = failure->arena;
    const MakeSetting as_argument = {value}, by_environment = {value, true};
    if (!option->is_a_list)
        return as_argument;
    const char *name = option->name;
    const StrList was = options_in_text(arena, option->value), is = options_in_text(arena, value);
    const StrList dropped = surplus(arena, was, is);
    const Program *make = outermost_make(option->make);
    StrList before = flags_listed(failure, make, name, (MakeSetting){0});
    WayResult result = compare_flags(arena, before, flags_listed(failure, make, name, as_argument), dropped);
    /* -n does not follow a recipe that says `make` for $(MAKE). */
    if (result == WAY_HAS_NO_EFFECT && make != option->make) {
        make = option->make;
        before = flags_listed(failure, make, name, (MakeSetting){0});
        result = compare_flags(arena, before, flags_listed(failure, make, name, as_argument), dropped);
    }
    if (result != WAY_LOSES_A_FLAG)
        return as_argument;
    /* The environment takes the place of a ?= and leaves each += in force. */
    if (compare_flags(arena, before, flags_listed(failure, make, name, by_environment), dropped) == WAY_WORKS)
        return by_environment;
    const MakeSetting whole = {whole_value(failure, option, dropped, surplus(arena, is, was))};
    return whole.value && compare_flags(arena, before, flags_listed(failure, make, name, whole), dropped) == WAY_WORKS
               ? whole
               : (MakeSetting){0};
}
