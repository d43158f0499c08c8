#include "diagnose/log/errors.h"

#include <string.h>

void copy_bounded(char *to, size_t size, const char *text, size_t most)
{
    const size_t length = strnlen(text, most < size ? most : size - 1);
    memcpy(to, text, length);
    to[length] = '\0';
}

void quote_set(Quote *quote, long line, const char *text)
{
    quote->line = line;
    copy_bounded(quote->text, QUOTE_LIMIT, text, SIZE_MAX);
}

static bool same_candidates(const Candidates *a, const Candidates *b)
{
    return a->count == b->count && !memcmp(a->items, b->items, a->count * sizeof *a->items);
}

static bool may_blame_toolchain(const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (rule_blames_toolchain(candidates->items[i]->rule) && !candidates->items[i]->when)
            return true;
    return false;
}

bool candidates_are_aftermath(const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i]->level == LEVEL_AFTERMATH)
            return true;
    return false;
}

static bool is_weak(const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i]->level != LEVEL_WEAK && !candidates->items[i]->when)
            return false;
    return true;
}

static ErrorGroup *find(LogErrors *errors, const Candidates *candidates, long test, bool tolerated, bool is_prose)
{
    for (ErrorGroup *group = errors->groups; group < errors->groups + errors->count; group++)
        if (group->test == test && group->tolerated == tolerated && group->is_prose == is_prose &&
            (tolerated || group->docker_step == errors->docker_step) && same_candidates(&group->candidates, candidates))
            return group;
    return NULL;
}

static void add_subject(ErrorGroup *group, const char *subject)
{
    for (size_t i = 0; i < SUBJECTS_KEPT && strncmp(group->subjects[i], subject, SUBJECT_LIMIT - 1) != 0; i++)
        if (!*group->subjects[i]) {
            copy_bounded(group->subjects[i], SUBJECT_LIMIT, subject, SIZE_MAX);
            return;
        }
}

void errors_add(LogErrors *errors, const Candidates *candidates, ErrorLine line)
{
    const long test = errors->in_test ? errors->test : 0;
    ErrorGroup *group = find(errors, candidates, test, line.is_warning, line.is_prose);
    if (!group && errors->count < GROUP_LIMIT) {
        group = &errors->groups[errors->count++];
        *group = (ErrorGroup){*candidates,
                              .record_kind = line.record_kind,
                              .step = errors->step,
                              .test = test,
                              .docker_step = errors->docker_step,
                              .tolerated = line.is_warning,
                              .is_prose = line.is_prose,
                              .is_only_suspect = line.is_only_suspect};
        quote_set(&group->first, line.line, line.text);
    }
    if (group) {
        group->count++;
        group->build_continued = false;
        group->is_only_suspect = group->is_only_suspect && line.is_only_suspect;
        group->last_release = version_lower(group->last_release, line.last_release);
        add_subject(group, line.subject);
    }
    errors->step += !test && !line.is_warning && candidates_are_aftermath(candidates);
}

bool errors_any(const LogErrors *errors)
{
    for (const ErrorGroup *group = errors->groups; group < errors->groups + errors->count; group++)
        for (size_t i = 0; i < group->candidates.count && !group->tolerated; i++)
            if (!group->candidates.items[i]->when && group->candidates.items[i]->level != LEVEL_WARNING)
                return true;
    return false;
}

void errors_quote_record(LogErrors *errors, long line, const char *text)
{
    for (size_t i = 0; i < errors->count; i++)
        if (errors->groups[i].first.line == line)
            quote_set(&errors->groups[i].first, line, text);
}

void errors_tolerate_from(LogErrors *errors, long line)
{
    for (ErrorGroup *group = errors->groups; group < errors->groups + errors->count; group++)
        if (group->first.line >= line && !may_blame_toolchain(&group->candidates) && is_weak(&group->candidates))
            group->tolerated = true;
}

void errors_add_clue(LogErrors *errors, size_t clue, long line, const char *text)
{
    if (errors->clues >> clue & 1)
        return;
    errors->clues |= (ClueSet)1 << clue;
    quote_set(&errors->clue_quotes[clue], line, text);
}

/* Takes a group out of its configure test, and sets `tolerated`. False when that merges it into an earlier group. */
static bool reclassify(LogErrors *errors, ErrorGroup *group, bool tolerated)
{
    ErrorGroup *same = find(errors, &group->candidates, 0, tolerated, group->is_prose);
    if (same && same != group) {
        same->count += group->count;
        return false;
    }
    group->test = 0;
    group->tolerated = tolerated;
    return true;
}

/* Whether the group still counts after the mark. MARK_NONE is the end of the log. */
static bool still_counts(LogErrors *errors, ErrorGroup *group, Mark mark)
{
    const bool toolchain = may_blame_toolchain(&group->candidates);

    if (mark == MARK_NEXT_CHECK) /* as after "doxygen: command not found" */
        return toolchain || group->step != errors->step || !is_weak(&group->candidates);
    if (!group->test) {
        const bool went_on = mark == MARK_SUCCEEDED && group->step == errors->step;
        return !went_on || (toolchain && reclassify(errors, group, true));
    }
    /* A failed test counts if configure gives up after it, or if the log ends there with a toolchain fault. */
    return (mark == MARK_GAVE_UP || (mark == MARK_NONE && toolchain)) && reclassify(errors, group, group->tolerated);
}

static void forget(LogErrors *errors, size_t index)
{
    ErrorGroup *group = &errors->groups[index];
    memmove(group, group + 1, (--errors->count - index) * sizeof *group);
}

void errors_apply_mark(LogErrors *errors, Mark mark)
{
    if (mark == MARK_CMAKE_ERROR || mark == MARK_BUILD_CONTINUED) {
        errors->cmake_failed = errors->cmake_failed || mark == MARK_CMAKE_ERROR;
        for (size_t i = 0; mark == MARK_BUILD_CONTINUED && i < errors->count; i++)
            errors->groups[i].build_continued = true;
        return;
    }
    if (mark == MARK_SUCCEEDED && errors->cmake_failed) {
        errors->step++;
        errors->cmake_failed = false;
    }
    for (size_t i = 0; i < errors->count;) {
        if (still_counts(errors, &errors->groups[i], mark))
            i++;
        else
            forget(errors, i);
    }
    if (mark == MARK_NEXT_CHECK)
        return;
    errors->test += mark == MARK_TEST;
    errors->in_test = mark == MARK_TEST || (mark == MARK_TEST_PASSED && errors->in_test);
}

void errors_drop_docker_step(LogErrors *errors, long step)
{
    for (size_t i = 0; i < errors->count;) {
        ErrorGroup *group = &errors->groups[i];
        if (group->docker_step != step || (may_blame_toolchain(&group->candidates) && reclassify(errors, group, true)))
            i++;
        else
            forget(errors, i);
    }
}

void errors_finish(LogErrors *errors)
{
    errors_apply_mark(errors, MARK_NONE);
}
