#include "diagnose/advice.h"

#include "base/text.h"

static StrList module_settings(Arena *arena, const Stack *stack)
{
    const StrList names = STRLIST(arena, "MODULEPATH", "MODULESHOME", "LMOD_CMD", "MODULES_CMD");
    StrList settings = {0};
    VEC_EACH (name, names)
        if (stack->modules.count && env_get(stack->before_modules, *name))
            strlist_push(arena, &settings, str_format(arena, "%s=%s", *name, env_get(stack->before_modules, *name)));
    return settings;
}

const char *advice_apply_as_root(Arena *arena, const Observation *observation, const char *nvcc, StrList options)
{
    const HostFacts *host = &observation->facts.host;
    const StrList settings = module_settings(arena, &observation->stack);
    const bool names_compiler =
        (host->chosen_by || host->loaded_by) && run_passed(host->compiler.run) && host->compiler.accepted != ANSWER_NO;
    StrList words = STRLIST(arena, "sudo", settings.count ? "env" : NULL);
    strlist_extend(arena, &words, settings);
    STRLIST_ADD(arena, &words, "cucanary", "fix", "--apply", "--nvcc", nvcc);
    VEC_EACH (module, observation->stack.modules)
        STRLIST_ADD(arena, &words, "--module", *module);
    if (names_compiler)
        STRLIST_ADD(arena, &words, "--ccbin", host->compiler.path);
    for (size_t i = 0; i < options.count; i++) {
        if (str_equal(options.items[i], "--module") || (names_compiler && str_equal(options.items[i], "--ccbin")))
            i++;
        else
            strlist_push(arena, &words, options.items[i]);
    }
    return text_shell_line(arena, words);
}
