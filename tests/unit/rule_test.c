/* The search and its rule, on made-up builds whose settings decide what is built. */
#include "unit.h"

#include "search/prover.h"
#include "search/rule.h"
#include "search/settings.h"
#include "search/step.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>

enum { SOURCES = 4 };

/* What a setting does to one source, while it is there. The table knows some of these variables and not others, and
 * the made-up makefile reads any of them as it likes. */
typedef enum { DOES_NOTHING, SELECTS_IT, DEFINES_IN_IT, BREAKS_IT, EFFECT_COUNT } Effect;

typedef struct {
    const char *variable, *value;
    Effect effect;
    size_t source;
} MadeUpSetting;

typedef struct {
    VEC(MadeUpSetting) settings;
    size_t typo_in; /* a source, or SOURCES for none; where a setting defines something in it, only then does it show */
    Env env;
    StepTally tally;
} MadeUpBuild;

static char folder[] = "/tmp/cucanary-rule-XXXXXX";

static bool is_in_effect(const MadeUpSetting *setting, Env env)
{
    return str_contains(env_get(env, setting->variable), setting->value);
}

/* The compiler's words for a source, or none where it is not built. */
static StrList words_for(const MadeUpBuild *build, Env env, size_t source, bool *fails)
{
    StrList words = STRLIST(arena, "cc", "-c", str_format(arena, "%zu.c", source));
    bool typo_is_hidden = false;
    *fails = false;
    VEC_EACH (setting, build->settings) {
        const Effect effect = setting->source == source ? setting->effect : DOES_NOTHING;
        if (effect == SELECTS_IT && !is_in_effect(setting, env))
            return (StrList){0};
        if (effect == DEFINES_IN_IT && is_in_effect(setting, env))
            strlist_push(arena, &words, str_format(arena, "-DBY_%s", setting->variable));
        typo_is_hidden |= effect == DEFINES_IN_IT && !is_in_effect(setting, env);
        *fails |= effect == BREAKS_IT && is_in_effect(setting, env);
    }
    *fails |= build->typo_in == source && !typo_is_hidden;
    return words;
}

static Recording run_build(const MadeUpBuild *build, Env env)
{
    Recording run = {0};
    Program *make = ARENA_NEW(arena, Program);
    *make = (Program){NULL, "/usr/bin/make", folder, STRLIST(arena, "make")};
    VEC_PUSH(arena, &run.programs, make);
    for (size_t source = 0; source < SOURCES && !make->status; source++) {
        bool fails;
        Program *step = ARENA_NEW(arena, Program);
        *step = (Program){make, "/usr/bin/cc", folder, words_for(build, env, source, &fails)};
        if (!step->argv.count)
            continue;
        make->status = step->status = fails;
        VEC_PUSH(arena, &run.programs, step);
    }
    return run;
}

static TrialResult try_build(void *context, Changes changes)
{
    const MadeUpBuild *build = context;
    const Recording run = run_build(build, changes_apply(arena, changes, build->env));
    if (tally_is_met_by(arena, build->tally, &run))
        return TRIAL_PASSES;
    return run.programs.items[0]->status ? TRIAL_FAILS_ALIKE : TRIAL_FAILS_OTHERWISE;
}

static MadeUpBuild random_build(void)
{
    static const char *const kinds[][2] = {{"USE_GPU", "1"},      {"SITE_MODE", "fast"}, {"CPATH", "/opt/old"},
                                           {"TMPDIR", "/gone"},   {"CFLAGS", "-fbogus"}, {"CXXFLAGS", "-DDOUBLE"},
                                           {"LDFLAGS", "-L/opt"}, {"FFLAGS", "-Werror"}, {"LIBRARY_PATH", "/opt/lib"}};
    MadeUpBuild build = {.typo_in = random_below(SOURCES + 1)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Effect effect = random_below(2) ? DOES_NOTHING : (Effect)random_below(EFFECT_COUNT);
        VEC_PUSH(arena, &build.settings, {kinds[i][0], kinds[i][1], effect, random_below(SOURCES)});
        build.env = env_with(arena, build.env, kinds[i][0], kinds[i][1]);
    }
    return build;
}

/* By the made-up build's own settings, and not by the rule's recordings. */
static void assert_builds_the_same(const MadeUpBuild *build, Changes changes, const Program *failed)
{
    const Env env = changes_apply(arena, changes, build->env);
    const size_t last = strtoul(step_source(failed), NULL, 10);
    for (size_t source = 0; source <= last; source++) {
        bool failed_before, fails;
        assert_string_equal(strlist_join(arena, words_for(build, env, source, &fails), " "),
                            strlist_join(arena, words_for(build, build->env, source, &failed_before), " "));
        assert_false(fails);
    }
    VEC_EACH (change, changes)
        assert_false(str_fits((*change)->variable, "USE_GPU SITE_MODE CXXFLAGS FFLAGS"));
}

TEST(no_repair_builds_less)
{
    const char *output = "cc: error: unrecognized command-line option '-fbogus'";
    int repairs = 0, choices = 0;
    for (int i = 0; i < 1500; i++) {
        MadeUpBuild build = random_build();
        const Recording before = run_build(&build, build.env);
        if (!before.programs.items[0]->status)
            continue;
        const Program *failed = step_that_failed(arena, &before, output);
        build.tally = tally_of_run(arena, &before, failed);
        Prover prover = {arena, try_build, &build};
        const Proof proof =
            prover_prove_part(&prover, settings_read(arena, &(SettingsSource){build.env, build.env, output}).unchosen);
        if (proof.end != PROOF_HOLDS)
            continue;
        const Recording after = run_build(&build, changes_apply(arena, proof.changes, build.env));
        const bool is_a_choice =
            changes_give_up(arena, proof.changes, &(Comparison){build.env, output, &before, &after});
        choices += is_a_choice;
        repairs += !is_a_choice;
        if (!is_a_choice)
            assert_builds_the_same(&build, proof.changes, failed);
    }
    assert_true(repairs > 100 && choices > 100);
}

static bool may_repair(ChangeKind kind, const char *variable, const char *value, const char *output)
{
    return change_may_repair(arena, &(Change){kind, variable, value}, output);
}

TEST(only_places_and_refused_words_may_go)
{
    assert_true(may_repair(CHANGE_DROP_ENTRY, "CPATH", "/opt/old", ""));
    assert_true(may_repair(CHANGE_DROP_FLAG, "LDFLAGS", "-Wl,--bogus", "ld: unrecognized option '--bogus'"));
    assert_false(may_repair(CHANGE_DROP_FLAG, "CFLAGS", "-ffast-math", "a.c:1: error: not with -ffast-math"));
    assert_false(may_repair(CHANGE_DROP_FLAG, "CFLAGS", "-fopenmp", "error: unsupported option '-fopenmp'"));
    assert_false(may_repair(CHANGE_DROP_FLAG, "CFLAGS", "-Werror=format", "error: unknown option -Werror=format"));
    assert_false(may_repair(CHANGE_DROP_FLAG, "MY_OPTS", "-I/opt/old", ""));
    assert_false(may_repair(CHANGE_DROP_ENTRY, "PLUGIN_PATH", "/opt/old", ""));
    assert_false(may_repair(CHANGE_UNSET, "VERSION", NULL, ""));
}

/* Only a step whose source exists counts. */
static int make_sources(void **state)
{
    unit_setup(state);
    bool made = mkdtemp(folder);
    for (size_t source = 0; source < SOURCES; source++)
        made = made && file_create(str_format(arena, "%s/%zu.c", folder, source), "", FILE_MODE_DATA, NULL);
    unit_teardown(state);
    return !made;
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT(no_repair_builds_less), UNIT(only_places_and_refused_words_may_go)};
    const int failures = cmocka_run_group_tests(tests, make_sources, NULL);
    folder_remove(folder);
    return failures;
}
