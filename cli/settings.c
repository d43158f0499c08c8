#include "cli/settings.h"

#include "base/path.h"
#include "fixups/outputs/folder.h"
#include "report/saved.h"

/* A policy says what must work. It does not choose what is written, nor where. */
static StrList policy_keys(Arena *arena)
{
    const StrList names = option_names(arena, OPTIONS_EXAMINE);
    const StrList excluded = STRLIST(arena, "policy", "help", "version", "output");
    StrList keys = {0};
    VEC_EACH (name, names)
        if (!strlist_has(excluded, *name))
            strlist_push(arena, &keys, *name);
    return keys;
}

/* Values are checked here, where their line is known. */
static bool check_value(Arena *arena, const char *name, const char *value, Error *error)
{
    Workload workload = {0};
    if (str_equal(name, "arch"))
        return arch_parse(arena, value, &workload.archs, error);
    return !str_equal(name, "require") || workload_require(arena, &workload, value, error);
}

static bool apply_policy_option(Invocation *invocation, const PolicyOption *option)
{
    Arena *arena = invocation->arena;
    Error *error = &invocation->error;
    const char *place = str_format(arena, "%s:%d", invocation->policy.path, option->line);
    const OptionSpec *spec = option_find(option->name, OPTIONS_EXAMINE);
    if (spec->kind != OPTION_LIST && option->values.count > 1)
        return error_set(error, ERROR_INPUT, "%s: '%s' takes one value", place, option->name);
    /* Requirements add up. For any other option the command line wins. */
    const bool overridden = option_is_set(&invocation->options, spec) && !str_equal(spec->name, "require");
    VEC_EACH (value, option->values) {
        bool wanted = true;
        if (spec->kind == OPTION_FLAG && !policy_parse_flag(*value, &wanted))
            return error_set(error, ERROR_INPUT, "%s: '%s' is true or false", place, option->name);
        if (!check_value(arena, spec->name, *value, error))
            return error_set(error, ERROR_INPUT, "%s: %s", place, error->message);
        const bool beside_policy = str_equal(spec->name, "against") && **value != '/';
        if (wanted && !overridden)
            option_set(arena, &invocation->options, spec,
                       beside_policy ? path_join(arena, path_parent(arena, invocation->policy.path), *value) : *value);
    }
    return true;
}

static bool apply_policy(Invocation *invocation)
{
    const char *path = policy_locate(invocation->options.policy, invocation->env);
    if (!path)
        return true;
    if (!policy_read(invocation->arena, path, policy_keys(invocation->arena), &invocation->policy, &invocation->error))
        return false;
    VEC_EACH (option, invocation->policy.options)
        if (!apply_policy_option(invocation, option))
            return false;
    return true;
}

static bool apply_recorded_options(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Options recorded = {0};
    StrList arguments;
    if (!fix_folder_options(arena, invocation->options.refresh, &arguments, &invocation->error) ||
        !options_parse(arena, arguments, OPTIONS_RECORDED, false, &recorded, &invocation->error))
        return false;
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        const StrList values =
            option_is_set(&invocation->options, spec) ? (StrList){0} : option_values_of(arena, &recorded, spec);
        VEC_EACH (value, values)
            option_set(arena, &invocation->options, spec, *value);
    }
    return true;
}

bool settings_add_demands(Invocation *invocation, StrList arguments)
{
    Arena *arena = invocation->arena;
    Options *options = &invocation->options, added = {0};
    if (!options_parse(arena, arguments, OPTIONS_RECORDED, false, &invocation->given, &invocation->error) ||
        !options_parse(arena, arguments, OPTIONS_RECORDED, false, &added, &invocation->error))
        return false;
    /* Against a policy they count as they did on the command line: requirements add up, and the others win. */
    strlist_extend(arena, &options->require, added.require);
    options->arch = added.arch.count ? added.arch : options->arch;
    if (!added.against.count)
        return true;
    options->against = added.against;
    invocation->against = (RunNodes){0};
    return saved_nodes_read(arena, options->against, &invocation->against, &invocation->error);
}

static bool check_relative_paths(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    if (path_real(arena, "."))
        return true;
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        const bool is_path = str_starts(spec->value_name, "DIR") || str_equal(spec->value_name, "FILE");
        const StrList values = is_path ? option_values_of(arena, &invocation->options, spec) : (StrList){0};
        VEC_EACH (value, values)
            if (**value != '/' && !str_equal(*value, "-"))
                return error_set(&invocation->error, ERROR_INPUT,
                                 "--%s '%s' starts at the current folder, which has been deleted", spec->name, *value);
    }
    return true;
}

bool settings_resolve(Invocation *invocation)
{
    const unsigned groups = invocation->subcommand->options;
    const bool examines = (groups & OPTIONS_TOOLCHAIN) && (!(groups & OPTIONS_EXPLAIN) || invocation->options.confirm);
    if (!check_relative_paths(invocation) || (invocation->options.refresh && !apply_recorded_options(invocation)))
        return false;
    invocation->given = invocation->options;
    invocation->options.require = strlist_copy(invocation->arena, invocation->options.require);
    if (examines && !invocation->options.replay && !apply_policy(invocation))
        return false;
    const Options *options = &invocation->options;
    if (!options->root && (options->binds.count || options->env.count))
        return error_set(&invocation->error, ERROR_INPUT, "--bind and --env need --root");
    if (options->fetch && (options->root || options->apply || options->site))
        return error_set(&invocation->error, ERROR_INPUT,
                         "--fetch is for a fix folder or one module on this machine, so it does not go with --%s",
                         options->root    ? "root"
                         : options->apply ? "apply"
                                          : "site");
    return !(groups & OPTIONS_GPUS) ||
           saved_nodes_read(invocation->arena, options->against, &invocation->against, &invocation->error);
}
