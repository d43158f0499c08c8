/* Asks each proposer in turn, has the prover try what it offers, and checks what holds against the whole command. */
#pragma once

#include "repair/build/failure.h"

typedef enum {
    ANSWER_IS_NONE,
    ANSWER_IS_REPAIR,
    ANSWER_IS_CHOICE,
    ANSWER_IS_FLAKY, /* the same run gave two results */
    ANSWER_IS_LATE,  /* time or room ran out */
} AnswerKind;

typedef struct {
    AnswerKind kind;
    Changes changes;      /* beyond the failure's base, with what must be set aside or renewed for them */
    const char *gives_up; /* for a choice */
    bool may_mix_objects; /* earlier objects were compiled without the changes, and could not be compiled again */
} FailureAnswer;

/* For a failure that has been repeated. */
FailureAnswer failure_answer(Failure *failure);
