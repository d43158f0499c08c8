/* Offers packages for a failed build. */
#pragma once

#include "repair/build/proposer.h"
#include "repair/build/whole_command.h"
#include "repair/fetch/lacks.h"

/* By the log and the failed step, and by the examination where that bears on the failure. */
Lacks lacks_of_failure(const Failure *failure);
/* Whether fetching would put another toolkit in the place of one that is here. */
bool lacks_replace_toolkit(const Lacks *lacks);
/* Takes them from the store, or downloads them if that is allowed. Without --fetch they are a choice. */
void candidates_add_fetched(Failure *failure, Lacks lacks, Candidates *candidates);
/* Whether the answer takes something from the store although --fetch was not given. Then no fix folder is written, and
 * the fetcher is told to propose the same command with it. */
bool answer_is_left_to_fetch(const Failure *failure, const FailureAnswer *answer);
