/* Which rules a build runs: follows prerequisites from the default goal, and then from the goals that must be named. */
#include "project/source/makefile.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Make does not use a pattern rule twice in a chain. A limit on the chain's length is the cheap way to end it. */
enum { PATTERN_CHAIN_LIMIT = 2, COST_OF_GOAL = 16 };

typedef struct {
    const char *name;
    MakeRule *rule;
} RuleTarget;

typedef struct {
    const char *name;
    int patterns; /* how many pattern rules in a row led to it */
} Goal;

typedef struct {
    Makefile *makefile;
    VEC(RuleTarget) named; /* sorted */
    VEC(RuleTarget) patterns;
    Certainty certainty; /* what this round gives to the rules that it reaches */
    Variables seen;      /* used as a set of names */
    VEC(Goal) pending;
} GoalWalk;

static const char *without_dot(const char *name)
{
    while (str_starts(name, "./"))
        name += 2;
    return name;
}

static bool is_file_name(const char *target)
{
    return *target != '.' ? strpbrk(target, "./%" UNKNOWN) != NULL : strchr(target, '/') || strchr(target + 1, '.');
}

static int compare_targets(const void *a, const void *b)
{
    return strcmp(((const RuleTarget *)a)->name, ((const RuleTarget *)b)->name);
}

static void index_targets(GoalWalk *walk)
{
    Arena *arena = walk->makefile->arena;
    VEC_EACH (rule, walk->makefile->rules) {
        VEC_EACH (target, (*rule)->targets) {
            const char *name = without_dot(*target);
            /* An old-style suffix rule, as in .cu.o. */
            if (*name == '.' && is_file_name(name) && !strchr(name, '/') && !(*rule)->prerequisites.count)
                name = str_format(arena, "%%%s", strrchr(name, '.'));
            if (!strchr(name, '%'))
                VEC_PUSH(arena, &walk->named, (RuleTarget){name, *rule});
            else if (name[1])
                VEC_PUSH(arena, &walk->patterns, (RuleTarget){name, *rule});
        }
    }
    if (walk->named.count)
        qsort(walk->named.items, walk->named.count, sizeof *walk->named.items, compare_targets);
}

/* Queues a goal. With VERSION unknown, lib$(VERSION).so matches only a target that is spelt the same, except in the
 * round of NEED_OPTIONAL, where it matches any file. */
static void want(GoalWalk *walk, const char *name, int patterns)
{
    name = text_is_known(name) || walk->certainty != NEED_OPTIONAL ? without_dot(name) : UNKNOWN;
    if (!scan_spend(walk->makefile->scan, COST_OF_GOAL) || variable_find(&walk->seen, name))
        return;
    variable_set(&walk->seen, name, "", (SourcePlace){0});
    VEC_PUSH(walk->makefile->arena, &walk->pending, (Goal){name, patterns});
}

static void take_rule(GoalWalk *walk, MakeRule *rule, Goal goal, const char *stem)
{
    Arena *arena = walk->makefile->arena;
    const bool first_time = rule->followed < (int)walk->certainty + 1;
    if ((rule->conditional && walk->certainty == NEED_CERTAIN) || (!first_time && !*stem))
        return;
    rule->followed = (int)walk->certainty + 1;
    rule->certainty = certainty_stronger(rule->certainty, walk->certainty);
    VEC_EACH (name, rule->prerequisites) {
        if (*stem && strchr(*name, '%'))
            want(walk, str_replace(arena, *name, "%", stem), goal.patterns + 1);
        else if (first_time && !strchr(*name, '%'))
            want(walk, *name, 0);
    }
    /* A recipe may make further goals of this makefile. */
    VEC_EACH (line, rule->recipe) {
        const char *goals = first_time && !strstr(line->text, " -C") ? str_after(line->text, "$(MAKE) ") : NULL;
        const StrList words = str_split(arena, goals, " \t");
        VEC_EACH (word, words)
            want(walk, *word, 0);
    }
}

/* A length of SIZE_MAX asks for the whole name. */
static size_t first_with_prefix(const GoalWalk *walk, const char *prefix, size_t length)
{
    size_t low = 0;
    for (size_t high = walk->named.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(walk->named.items[middle].name, prefix, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void take_rules_for(GoalWalk *walk, Goal goal)
{
    const bool any_file = walk->certainty == NEED_OPTIONAL && !text_is_known(goal.name);
    /* Make's own rules build x.o from x.c, x.cpp and the like. */
    const size_t length = any_file ? 0 : str_ends(goal.name, ".o") ? strlen(goal.name) - 1 : SIZE_MAX;
    for (size_t i = first_with_prefix(walk, goal.name, length);
         i < walk->named.count && strncmp(walk->named.items[i].name, goal.name, length) == 0; i++)
        if (!any_file || is_file_name(walk->named.items[i].name))
            take_rule(walk, walk->named.items[i].rule, goal, "");
    if (goal.patterns >= PATTERN_CHAIN_LIMIT || !scan_spend(walk->makefile->scan, walk->patterns.count))
        return;
    VEC_EACH (pattern, walk->patterns) {
        const char *stem = any_file ? "" : makefile_stem(walk->makefile->arena, pattern->name, goal.name);
        if (stem)
            take_rule(walk, pattern->rule, goal, stem);
    }
}

static void follow(GoalWalk *walk, StrList goals, Certainty certainty)
{
    walk->certainty = certainty;
    walk->seen = (Variables){.arena = walk->makefile->arena};
    walk->pending.count = 0;
    VEC_EACH (goal, goals)
        want(walk, *goal, 0);
    for (size_t i = 0; i < walk->pending.count; i++)
        take_rules_for(walk, walk->pending.items[i]);
    VEC_EACH (goal, walk->pending)
        strlist_push(walk->makefile->arena, &walk->makefile->wanted[certainty], goal->name);
}

static StrList default_goals(Makefile *makefile)
{
    Arena *arena = makefile->arena;
    StrList goals = makefile_words(makefile, ".DEFAULT_GOAL");
    if (makefile->automake) {
        strlist_push(arena, &goals, "all-local");
        for (const Variable *variable = makefile->variables.first; variable; variable = variable->next) {
            const char *kind = strrchr(variable->name, '_');
            if (kind && text_has_word("_SOURCES _HEADERS _DATA _SCRIPTS", kind) && !name_is_auxiliary(variable->name))
                strlist_extend(arena, &goals, makefile_words(makefile, variable->name));
        }
    }
    VEC_EACH (rule, makefile->rules)
        VEC_EACH (target, (*rule)->targets)
            if (!goals.count && (**target != '.' || strchr(*target, '/')) && !strchr(*target, '%'))
                strlist_push(arena, &goals, *target);
    strlist_extend(arena, &goals, makefile->included);
    return goals;
}

void makefile_follow_goals(Makefile *makefile)
{
    StrList goals = default_goals(makefile);
    GoalWalk walk = {.makefile = makefile};
    index_targets(&walk);
    follow(&walk, goals, NEED_CERTAIN);
    follow(&walk, goals, NEED_LIKELY);
    VEC_EACH (target, walk.named)
        if (*target->name != '.' && !is_file_name(target->name) && !name_is_auxiliary(target->name))
            strlist_push(makefile->arena, &goals, target->name);
    follow(&walk, goals, NEED_OPTIONAL);
}
