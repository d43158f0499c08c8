/* The search for what stops a launch, with a made-up launcher. */
#include "unit.h"

#include "probe/mpi/culprit.h"

enum { TIMEOUT = 60 };

typedef struct {
    const char *cures[2]; /* it passes with all the changes that either of them names */
    bool hangs;
    bool refuses_root;
    int failures; /* it fails this often first, whatever is changed */
    int launches;
    double seconds;
} Launcher;

static StrList words_of(MpiChanges changes)
{
    StrList words = {0};
    VEC_EACH (change, changes)
        strlist_push(arena, &words, change->set ? change->set : change->unset);
    return words;
}

static bool has_all(StrList words, const char *wanted)
{
    const StrList list = str_split(arena, wanted, " ");
    VEC_EACH (word, list)
        if (!strlist_has(words, *word))
            return false;
    return wanted != NULL;
}

static const Run *launch(void *context, MpiChanges changes, double seconds)
{
    Launcher *launcher = context;
    const StrList words = words_of(changes);
    const bool cured = has_all(words, launcher->cures[0]) || has_all(words, launcher->cures[1]);
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){.output = "canary rank 0 of 2, sum 3\ncanary rank 1 of 2, sum 3\n", .seconds = 1};
    if (launcher->refuses_root && !strlist_has(words, "ROOT=1"))
        *run = (Run){.code = 1, .output = "not as root"};
    else if (launcher->launches < launcher->failures || !cured)
        *run = launcher->hangs ? (Run){.end = RUN_TIMED_OUT, .output = "", .seconds = seconds}
                               : (Run){.code = 1, .output = "failed", .seconds = 1};
    launcher->launches++;
    launcher->seconds += run->seconds;
    return run;
}

static MpiExperiment experiment_with(Launcher *launcher)
{
    static const MpiAid aids[] = {
        {{CHANGE_PERMISSION, "ROOT=1"}, "as root"},
        {{CHANGE_PERMISSION, "SLOTS=1"}, "slots"},
        {{CHANGE_SETTING, "X=1"}},
        {{CHANGE_SETTING, "Y=1"}},
        {{CHANGE_TRANSPORT, "Z=1"}},
    };
    MpiExperiment experiment = {arena, launch, launcher, TIMEOUT};
    for (size_t i = 0; i < COUNT_OF(aids); i++)
        VEC_PUSH(arena, &experiment.aids, &aids[i]);
    const StrList variables = str_split(arena, "A B C D E F G H I J K", " ");
    VEC_EACH (variable, variables)
        VEC_PUSH(arena, &experiment.suspects, {.unset = *variable});
    return experiment;
}

static MpiCulprits search(Launcher *launcher)
{
    const MpiExperiment experiment = experiment_with(launcher);
    MpiChanges permissions = {0};
    const Run *failed = mpi_launch_as_user(&experiment, &permissions);
    assert_false(mpi_launch_passed(arena, failed));
    return mpi_find_culprits(&experiment, permissions, failed);
}

static const char *needed(Launcher *launcher)
{
    return strlist_join(arena, words_of(search(launcher).needed), " ");
}

TEST(only_the_permission_that_is_asked_for_is_given)
{
    for (int root = 0; root < 2; root++) {
        Launcher launcher = {{""}, .refuses_root = root};
        const MpiExperiment experiment = experiment_with(&launcher);
        MpiChanges permissions = {0};
        assert_true(mpi_launch_passed(arena, mpi_launch_as_user(&experiment, &permissions)));
        assert_string_equal(strlist_join(arena, words_of(permissions), " "), root ? "ROOT=1" : "");
        assert_int_equal(launcher.launches, 1 + root);
    }
}

TEST(exactly_the_changes_that_matter_remain)
{
    const StrList cures = STRLIST(arena, "A", "F", "K", "X=1", "Z=1", "B J", "X=1 Z=1", "C Y=1");
    VEC_EACH (cure, cures)
        assert_string_equal(needed(&(Launcher){{*cure}, .refuses_root = true}), *cure);
}

TEST(of_two_cures_the_less_drastic_is_named)
{
    assert_string_equal(needed(&(Launcher){{"X=1", "K"}}), "K");
    assert_string_equal(needed(&(Launcher){{"Z=1", "Y=1"}}), "Y=1");
}

TEST(a_failure_that_does_not_come_again_blames_nothing)
{
    const MpiCulprits culprits = search(&(Launcher){{""}, .failures = 1});
    assert_non_null(culprits.unchanged);
    assert_int_equal(culprits.needed.count, 0);
}

TEST(hangs_cost_at_most_two_timeouts)
{
    const char *const cures[] = {"A", "K", "Z=1", NULL};
    for (size_t i = 0; i < COUNT_OF(cures); i++) {
        Launcher launcher = {{cures[i]}, .hangs = true};
        assert_string_equal(needed(&launcher), cures[i] ? cures[i] : "");
        assert_true(launcher.seconds <= 2 * TIMEOUT);
    }
}

TEST(a_cure_is_still_named_when_hangs_leave_no_time_to_cut_it_down)
{
    Launcher launcher = {{"B D F H"}, .hangs = true};
    const StrList words = words_of(search(&launcher).needed);
    assert_true(has_all(words, launcher.cures[0]));
    assert_in_range(words.count, 5, 10);
    assert_true(launcher.seconds <= 2 * TIMEOUT + launcher.launches);
}

TEST(the_unchanged_launch_is_repeated_only_once)
{
    Launcher launcher = {{"A"}};
    assert_string_equal(needed(&launcher), "A");
    /* The failure, all suspects, the unchanged launch, and three halvings of eleven. */
    assert_int_equal(launcher.launches, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(only_the_permission_that_is_asked_for_is_given),
        UNIT(exactly_the_changes_that_matter_remain),
        UNIT(of_two_cures_the_less_drastic_is_named),
        UNIT(a_failure_that_does_not_come_again_blames_nothing),
        UNIT(hangs_cost_at_most_two_timeouts),
        UNIT(a_cure_is_still_named_when_hangs_leave_no_time_to_cut_it_down),
        UNIT(the_unchanged_launch_is_repeated_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
