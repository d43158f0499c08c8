#include "search/prover.h"

#include <string.h>

/* Places in a proposal, rising. */
typedef VEC(size_t) Group;

typedef struct {
    Prover *prover;
    Changes proposal;
} Bisection;

static const TrialMemory *recall(const Prover *prover, Changes changes)
{
    VEC_EACH (memory, prover->memory)
        if (memory->changes.count == changes.count &&
            (!changes.count || !memcmp(memory->changes.items, changes.items, changes.count * sizeof *changes.items)))
            return memory;
    return NULL;
}

static TrialResult try_again(Prover *prover, Changes changes)
{
    const TrialResult result = prover->is_out_of_time ? TRIAL_UNFINISHED : prover->run_trial(prover->context, changes);
    prover->is_out_of_time = result == TRIAL_UNFINISHED;
    return result;
}

void prover_remember(Prover *prover, Changes changes, TrialResult result)
{
    VEC_PUSH(prover->arena, &prover->memory, {changes_copy(prover->arena, changes), result});
}

TrialResult prover_try(Prover *prover, Changes changes)
{
    const TrialMemory *memory = recall(prover, changes);
    if (memory)
        return memory->result;
    const TrialResult result = try_again(prover, changes);
    prover_remember(prover, changes, result);
    return result;
}

static Group whole(const Bisection *bisection)
{
    Group group = {0};
    for (size_t place = 0; place < bisection->proposal.count; place++)
        VEC_PUSH(bisection->prover->arena, &group, place);
    return group;
}

static Changes changes_in(const Bisection *bisection, Group group)
{
    Changes changes = {0};
    VEC_EACH (place, group)
        VEC_PUSH(bisection->prover->arena, &changes, bisection->proposal.items[*place]);
    return changes;
}

static TrialResult try_group(const Bisection *bisection, Group group)
{
    return prover_try(bisection->prover, changes_in(bisection, group));
}

static Group joined(const Bisection *bisection, Group first, Group second)
{
    Group both = {0};
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        const bool from_first = j == second.count || (i < first.count && first.items[i] < second.items[j]);
        VEC_PUSH(bisection->prover->arena, &both, from_first ? first.items[i++] : second.items[j++]);
    }
    return both;
}

static Group slice(Group group, size_t from, size_t to)
{
    return from < to ? (Group){group.items + from, to - from} : (Group){0};
}

static Group all_but(const Bisection *bisection, Group group, size_t index)
{
    return joined(bisection, slice(group, 0, index), slice(group, index + 1, group.count));
}

static double likelihood(const Bisection *bisection, size_t place)
{
    static const double by_evidence[] = {[EVIDENCE_NONE] = 1, [EVIDENCE_DOCUMENTED] = 20, [EVIDENCE_SEEN] = 400};
    return by_evidence[bisection->proposal.items[place]->evidence];
}

/* Where to cut the changes from `low` to `high`, so that the cure is equally likely on either side. With one likely
 * change before a hundred unlikely ones, the cut comes right after that one. Both sides get at least one. */
static size_t middle(const Bisection *bisection, Group pool, size_t low, size_t high)
{
    double total = 0, before = 0;
    for (size_t i = low; i < high; i++)
        total += likelihood(bisection, pool.items[i]);
    size_t cut = low;
    do
        before += likelihood(bisection, pool.items[cut++]);
    while (cut + 1 < high && before + likelihood(bisection, pool.items[cut]) / 2 < total / 2);
    return cut;
}

static Group without_each_needless(const Bisection *bisection, Group passing)
{
    for (size_t i = passing.count; passing.count > 1 && i-- > 0;)
        if (try_group(bisection, all_but(bisection, passing, i)) == TRIAL_PASSES)
            passing = all_but(bisection, passing, i);
    return passing;
}

/* Each round finds the shortest start of the pool that passes. Its last change is needed, and the next round looks
 * among those before it. Empty if too many are needed. */
static Group fewest(const Bisection *bisection, Group pool)
{
    Group needed = {0};
    while (pool.count && (!needed.count || try_group(bisection, needed) != TRIAL_PASSES)) {
        if (needed.count == MOST_CHANGES_NEEDED || bisection->prover->is_out_of_time)
            return (Group){0};
        size_t fails = 0, passes = pool.count;
        while (fails + 1 < passes) {
            const size_t cut = middle(bisection, pool, fails, passes);
            if (try_group(bisection, joined(bisection, slice(pool, 0, cut), needed)) == TRIAL_PASSES)
                passes = cut;
            else
                fails = cut;
        }
        needed = joined(bisection, slice(pool, fails, passes), needed);
        pool = slice(pool, 0, fails);
    }
    return without_each_needless(bisection, needed);
}

static Evidence weakest_evidence(Changes changes)
{
    Evidence weakest = EVIDENCE_SEEN;
    VEC_EACH (change, changes)
        if ((*change)->evidence < weakest)
            weakest = (*change)->evidence;
    return weakest;
}

Changes prover_minimise(Prover *prover, Changes passing)
{
    const Bisection bisection = {prover, passing};
    const Group all = whole(&bisection);
    /* To learn that three changes are all needed takes five trials by halving, and three one at a time. */
    const Group needed =
        weakest_evidence(passing) == EVIDENCE_SEEN ? without_each_needless(&bisection, all) : fewest(&bisection, all);
    return needed.count ? changes_in(&bisection, needed) : passing;
}

/* A change that alters the failure has either broken something, or cured the first of two faults. So each is given a
 * second chance, alone and in pairs. */
static Group with_second_chances(const Bisection *bisection, Group pool, Group left_out)
{
    for (size_t second = 0; second < left_out.count; second++) {
        const Group one = joined(bisection, pool, slice(left_out, second, second + 1));
        if (try_group(bisection, one) == TRIAL_PASSES)
            return one;
        for (size_t first = 0; first < second; first++) {
            const Group two = joined(bisection, one, slice(left_out, first, first + 1));
            if (try_group(bisection, two) == TRIAL_PASSES)
                return two;
        }
    }
    return (Group){0};
}

/* A part of the pool that passes, or none. */
static Group without_harmful(const Bisection *bisection, Group pool)
{
    Group left_out = {0};
    while (try_group(bisection, pool) == TRIAL_FAILS_OTHERWISE && left_out.count < MOST_CHANGES_NEEDED) {
        size_t alike = 0, unlike = pool.count;
        while (alike + 1 < unlike) {
            const size_t cut = middle(bisection, pool, alike, unlike);
            const TrialResult result = try_group(bisection, slice(pool, 0, cut));
            if (result == TRIAL_PASSES)
                return slice(pool, 0, cut);
            if (result == TRIAL_FAILS_ALIKE)
                alike = cut;
            else
                unlike = cut;
        }
        /* The change that alters the failure may be the cure itself: once a bad header is gone, the compiler misses one
         * that an earlier change took. */
        if (try_group(bisection, slice(pool, alike, unlike)) == TRIAL_PASSES)
            return slice(pool, alike, unlike);
        left_out = joined(bisection, left_out, slice(pool, alike, unlike));
        pool = all_but(bisection, pool, alike);
    }
    return try_group(bisection, pool) == TRIAL_PASSES ? pool : with_second_chances(bisection, pool, left_out);
}

static size_t repeats_for(const Prover *prover, Changes changes)
{
    static const size_t by_evidence[] = {[EVIDENCE_NONE] = 5, [EVIDENCE_DOCUMENTED] = 4, [EVIDENCE_SEEN] = 1};
    if (prover->repeats == REPEAT_BY_EVIDENCE)
        return by_evidence[weakest_evidence(changes)];
    return prover->repeats == REPEAT_ONCE ? 1 : 0;
}

/* A flaky step would let any change be blamed, so the deciding trials are repeated. A step that passes every other time
 * cannot fail twice in a row, and one that passes every third time cannot pass twice in a row. `done` of these repeats
 * have been run already. */
static bool is_confirmed(Prover *prover, Changes changes, size_t done)
{
    static const bool with_changes[] = {false, false, true, true, false};
    const size_t repeats = repeats_for(prover, changes);
    /* Any failure will do: ranks that fail together print in another order each time. */
    for (size_t i = done; i < repeats; i++)
        if ((try_again(prover, with_changes[i] ? changes : (Changes){0}) == TRIAL_PASSES) != with_changes[i])
            return false;
    return true;
}

static Proof prove(const Bisection *bisection, Group pool)
{
    Prover *prover = bisection->prover;
    if (!pool.count || try_group(bisection, pool) != TRIAL_PASSES)
        return (Proof){PROOF_NONE};
    const bool control_is_new = !recall(prover, (Changes){0});
    const TrialResult control = prover_try(prover, (Changes){0});
    if (control != TRIAL_FAILS_ALIKE)
        return (Proof){control == TRIAL_PASSES ? PROOF_NEEDLESS : PROOF_NONE};
    const Changes needed = changes_in(bisection, fewest(bisection, pool));
    if (!needed.count)
        return (Proof){PROOF_NONE};
    return is_confirmed(prover, needed, control_is_new) ? (Proof){PROOF_HOLDS, needed} : (Proof){PROOF_CONTRADICTED};
}

static Proof unless_out_of_time(const Prover *prover, Proof proof)
{
    return prover->is_out_of_time ? (Proof){PROOF_UNFINISHED} : proof;
}

Proof prover_prove(Prover *prover, Changes proposal)
{
    const Bisection bisection = {prover, proposal};
    return unless_out_of_time(prover, prove(&bisection, whole(&bisection)));
}

Proof prover_prove_part(Prover *prover, Changes proposal)
{
    const Bisection bisection = {prover, proposal};
    Group pool = whole(&bisection);
    if (pool.count > 1 && try_group(&bisection, pool) == TRIAL_FAILS_OTHERWISE &&
        prover_try(prover, (Changes){0}) == TRIAL_FAILS_ALIKE)
        pool = without_harmful(&bisection, pool);
    return unless_out_of_time(prover, prove(&bisection, pool));
}
