/* Checks changes against the whole command, with what earlier runs have left, and tells a repair from a choice. */
#pragma once

#include "repair/build/failure.h"

typedef enum {
    ANSWER_IS_NONE,
    ANSWER_IS_REPAIR,
    ANSWER_IS_CHOICE,
    ANSWER_IS_FLAKY,      /* the same run gave two results */
    ANSWER_IS_UNFINISHED, /* time or room ran out, or nothing could be tried harmlessly */
} AnswerKind;

typedef struct {
    AnswerKind kind;
    Changes changes;      /* beyond the failure's base, with what must be set aside or renewed for them */
    const char *gives_up; /* for a choice */
    bool may_mix_objects; /* earlier objects were compiled without the changes, and could not be compiled again */
    bool is_untried;      /* only the log speaks for it so far */
} FailureAnswer;

/* `afresh`: with the failed run's caches out of the way, even if the changes do not call for that. */
FailureAnswer checked_on_whole_command(Failure *failure, Changes changes, bool afresh);
Comparison comparison_with_last_pass(const Failure *failure);
