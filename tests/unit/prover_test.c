/* The prover with made-up steps, and what changes do to an environment. */
#include "unit.h"

#include "search/prover.h"

enum { CHANGES = 400 };

/* Each change unsets a variable. */
typedef struct {
    StrList culprits;   /* it passes without all of these, */
    StrList needed;     /* if it has these */
    const char *other;  /* or without this one alone */
    bool fails_in_turn; /* the second culprit gives another message than the first */
    bool needs_later;   /* a need shows only once the culprits are gone */
    int passes_every;   /* flaky: so many runs apart it passes, whatever is changed */
    int runs, most_runs;
} Step;

static size_t count_among(Changes changes, StrList names)
{
    size_t count = 0;
    VEC_EACH (change, changes)
        count += strlist_has(names, (*change)->variable);
    return count;
}

static TrialResult run_step(void *context, Changes changes)
{
    Step *step = context;
    if (++step->runs > step->most_runs && step->most_runs)
        return TRIAL_UNFINISHED;
    if (step->passes_every)
        return step->runs % step->passes_every ? TRIAL_FAILS_ALIKE : TRIAL_PASSES;
    const bool is_cured = (step->culprits.count && count_among(changes, step->culprits) == step->culprits.count) ||
                          count_among(changes, STRLIST(arena, step->other));
    if (count_among(changes, step->needed) && (is_cured || !step->needs_later))
        return TRIAL_FAILS_OTHERWISE;
    if (is_cured)
        return TRIAL_PASSES;
    return step->fails_in_turn && count_among(changes, (StrList){step->culprits.items, 1}) ? TRIAL_FAILS_OTHERWISE
                                                                                           : TRIAL_FAILS_ALIKE;
}

static const Change *unset(size_t number, Evidence evidence)
{
    return change_new(arena, (Change){CHANGE_UNSET, str_format(arena, "V%zu", number), .evidence = evidence});
}

static Changes suspects(size_t count, Evidence evidence)
{
    Changes changes = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &changes, unset(i, evidence));
    return changes;
}

static const char *names_of(Changes changes)
{
    StrList names = {0};
    VEC_EACH (change, changes)
        strlist_push(arena, &names, (*change)->variable);
    return strlist_join(arena, names, " ");
}

static Proof proof_for(Step *step, Changes proposal)
{
    return prover_prove_part(&(Prover){arena, run_step, step}, proposal);
}

static StrList draw(size_t count, StrList but)
{
    StrList names = {0};
    while (names.count < count) {
        const char *name = str_format(arena, "V%zu", random_below(CHANGES));
        if (!strlist_has(but, name))
            strlist_push_new(arena, &names, name);
    }
    return names;
}

static void assert_finds_culprits(Step *step, Changes proposal)
{
    const Proof proof = proof_for(step, proposal);
    assert_int_equal(proof.end, PROOF_HOLDS);
    assert_int_equal(proof.changes.count, step->culprits.count);
    assert_int_equal(count_among(proof.changes, step->culprits), step->culprits.count);
}

TEST(one_culprit_without_any_clue_takes_sixteen_runs_at_most)
{
    for (int i = 0; i < 50; i++) {
        Step step = {draw(1, (StrList){0})};
        assert_finds_culprits(&step, suspects(CHANGES, EVIDENCE_NONE));
        assert_in_range(step.runs, 1, 16);
    }
}

TEST(a_culprit_that_the_failure_names_takes_three_runs)
{
    const Changes proposal = suspects(CHANGES, EVIDENCE_NONE);
    proposal.items[0] = unset(0, EVIDENCE_SEEN);
    Step step = {STRLIST(arena, "V0")};
    assert_finds_culprits(&step, proposal);
    assert_int_equal(step.runs, 3);
}

TEST(exactly_the_culprits_are_found_among_settings_that_the_step_needs)
{
    for (int i = 0; i < 500; i++) {
        Step step = {draw(1 + random_below(2), (StrList){0}), .fails_in_turn = random_below(2)};
        step.needs_later = step.culprits.count == 1 && random_below(2);
        step.needed = draw(random_below(4), step.culprits);
        assert_finds_culprits(&step, suspects(CHANGES, EVIDENCE_NONE));
    }
}

TEST(up_to_eight_culprits_are_found)
{
    for (size_t count = 1; count <= MOST_CHANGES_NEEDED; count++)
        assert_finds_culprits(&(Step){draw(count, (StrList){0})}, suspects(CHANGES, EVIDENCE_NONE));
    Step step = {draw(MOST_CHANGES_NEEDED + 1, (StrList){0})};
    assert_int_equal(proof_for(&step, suspects(CHANGES, EVIDENCE_NONE)).end, PROOF_NONE);
}

TEST(of_two_cures_the_earlier_is_kept)
{
    for (Evidence evidence = EVIDENCE_NONE; evidence <= EVIDENCE_SEEN; evidence++) {
        Step step = {STRLIST(arena, "V7"), .other = "V3"};
        Prover prover = {arena, run_step, &step};
        assert_string_equal(names_of(prover_prove(&prover, suspects(10, evidence)).changes), "V3");
        assert_string_equal(names_of(prover_minimise(&prover, suspects(10, evidence))), "V3");
    }
}

TEST(a_flaky_step_gets_nothing_blamed)
{
    const size_t counts[] = {1, 2, 5, CHANGES};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++)
        for (int period = 1; period < 12; period++)
            for (int phase = 0; phase < period; phase++) {
                Step step = {.passes_every = period, .runs = phase};
                const Proof proof =
                    proof_for(&step, suspects(counts[i / 2], i % 2 ? EVIDENCE_DOCUMENTED : EVIDENCE_NONE));
                if (proof.end == PROOF_HOLDS || proof.changes.count)
                    fail_msg("%zu changes, period %d, phase %d: blamed %s", counts[i / 2], period, phase,
                             names_of(proof.changes));
            }
}

TEST(a_step_that_passes_unchanged_needs_nothing)
{
    assert_int_equal(proof_for(&(Step){.passes_every = 1}, suspects(3, EVIDENCE_SEEN)).end, PROOF_NEEDLESS);
}

TEST(a_bug_in_the_source_costs_one_run)
{
    Step step = {0};
    assert_int_equal(proof_for(&step, suspects(CHANGES, EVIDENCE_NONE)).end, PROOF_NONE);
    assert_int_equal(step.runs, 1);
}

TEST(a_search_that_runs_out_of_time_blames_nothing_and_stops)
{
    Step whole = {STRLIST(arena, "V123"), STRLIST(arena, "V45")};
    assert_finds_culprits(&whole, suspects(CHANGES, EVIDENCE_NONE));
    for (int most = 1; most < whole.runs; most++) {
        Step step = {whole.culprits, whole.needed, .most_runs = most};
        const Proof proof = proof_for(&step, suspects(CHANGES, EVIDENCE_NONE));
        assert_int_equal(proof.end, PROOF_UNFINISHED);
        assert_int_equal(proof.changes.count, 0);
        assert_int_equal(step.runs, most + 1);
    }
}

TEST(repeats_follow_the_evidence_unless_the_caller_limits_them)
{
    static const struct {
        Repeats repeats;
        Evidence evidence;
        int runs;
    } cases[] = {
        {REPEAT_BY_EVIDENCE, EVIDENCE_NONE, 6}, {REPEAT_BY_EVIDENCE, EVIDENCE_DOCUMENTED, 5},
        {REPEAT_BY_EVIDENCE, EVIDENCE_SEEN, 2}, {REPEAT_ONCE, EVIDENCE_NONE, 2},
        {REPEAT_NEVER, EVIDENCE_NONE, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Step step = {STRLIST(arena, "V0")};
        Prover prover = {arena, run_step, &step, cases[i].repeats};
        prover_remember(&prover, (Changes){0}, TRIAL_FAILS_ALIKE);
        assert_int_equal(prover_prove(&prover, suspects(1, cases[i].evidence)).end, PROOF_HOLDS);
        assert_int_equal(step.runs, cases[i].runs);
    }
}

TEST(changes_that_are_all_needed_cost_one_run_each_to_minimise)
{
    for (size_t count = 2; count < 12; count++) {
        const Changes all = suspects(count, EVIDENCE_SEEN);
        Step step = {str_split(arena, names_of(all), " ")};
        assert_string_equal(names_of(prover_minimise(&(Prover){arena, run_step, &step}, all)), names_of(all));
        assert_int_equal(step.runs, count);
    }
}

TEST(a_minimised_set_passes_whenever_time_runs_out)
{
    for (int most = 1; most < 40; most++) {
        Step step = {draw(2, (StrList){0}), .most_runs = most};
        const Changes left = prover_minimise(&(Prover){arena, run_step, &step},
                                             suspects(CHANGES, most % 2 ? EVIDENCE_NONE : EVIDENCE_SEEN));
        assert_int_equal(count_among(left, step.culprits), 2);
    }
}

/* A sample environment, after the changes. */
static Env applied(const Change *array, size_t count)
{
    Changes changes = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &changes, &array[i]);
    const Env env = {STRLIST(arena, "A=1", "AB=2", "LIST=/a:/ab:/a:/b", "FLAGS=-O2 -include x.h -O", "ODD=\xff:/a")};
    return changes_apply(arena, changes, env);
}

#define APPLIED(...) applied((const Change[]){__VA_ARGS__}, sizeof(const Change[]){__VA_ARGS__} / sizeof(Change))

TEST(a_change_touches_only_its_own_variable)
{
    const Env env = APPLIED({CHANGE_UNSET, "A"}, {CHANGE_SET, "NEW", ""}, {CHANGE_UNSET, "ABSENT"});
    assert_string_equal(strlist_join(arena, env_names(arena, env), " "), "AB LIST FLAGS ODD NEW");
    assert_string_equal(env_get(env, "NEW"), "");
    assert_int_equal(APPLIED({CHANGE_ADD_FLAG, .value = "-g"}, {CHANGE_RENEW, "A", "true"}).entries.count, 5);
    assert_string_equal(env_get(APPLIED({CHANGE_RENEW, "A", "1"}), "A"), "1");
}

TEST(only_whole_entries_and_flags_are_dropped)
{
    assert_string_equal(env_get(APPLIED({CHANGE_DROP_ENTRY, "LIST", "/a"}), "LIST"), "/ab:/b");
    assert_string_equal(env_get(APPLIED({CHANGE_DROP_ENTRY, "ODD", "/a"}), "ODD"), "\xff");
    assert_string_equal(env_get(APPLIED({CHANGE_DROP_FLAG, "FLAGS", "-O"}), "FLAGS"), "-O2 -include x.h");
    assert_string_equal(env_get(APPLIED({CHANGE_DROP_FLAG, "FLAGS", "-include x.h"}), "FLAGS"), "-O2 -O");
    assert_null(env_get(APPLIED({CHANGE_DROP_ENTRY, "A", "1"}), "A"));
}

TEST(changes_to_one_variable_are_made_in_order)
{
    assert_string_equal(env_get(APPLIED({CHANGE_DROP_ENTRY, "LIST", "/a"}, {CHANGE_DROP_ENTRY, "LIST", "/b"}), "LIST"),
                        "/ab");
    assert_null(env_get(APPLIED({CHANGE_UNSET, "LIST"}, {CHANGE_DROP_ENTRY, "LIST", "/b"}), "LIST"));
    assert_string_equal(env_get(APPLIED({CHANGE_UNSET, "A"}, {CHANGE_SET, "A", "3"}), "A"), "3");
    assert_string_equal(env_get(APPLIED({CHANGE_SET, "A", "x:y"}, {CHANGE_DROP_ENTRY, "A", "x"}), "A"), "y");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(one_culprit_without_any_clue_takes_sixteen_runs_at_most),
        UNIT(a_culprit_that_the_failure_names_takes_three_runs),
        UNIT(exactly_the_culprits_are_found_among_settings_that_the_step_needs),
        UNIT(up_to_eight_culprits_are_found),
        UNIT(of_two_cures_the_earlier_is_kept),
        UNIT(a_flaky_step_gets_nothing_blamed),
        UNIT(a_step_that_passes_unchanged_needs_nothing),
        UNIT(a_bug_in_the_source_costs_one_run),
        UNIT(a_search_that_runs_out_of_time_blames_nothing_and_stops),
        UNIT(repeats_follow_the_evidence_unless_the_caller_limits_them),
        UNIT(changes_that_are_all_needed_cost_one_run_each_to_minimise),
        UNIT(a_minimised_set_passes_whenever_time_runs_out),
        UNIT(a_change_touches_only_its_own_variable),
        UNIT(only_whole_entries_and_flags_are_dropped),
        UNIT(changes_to_one_variable_are_made_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
