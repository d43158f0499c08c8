#include "diagnose/log/ending.h"

#include "diagnose/log/complaint.h"

enum { LINES_SEARCHED = RING_SIZE - JOIN_LIMIT };

static bool says(Pattern *pattern, const CleanLine *line)
{
    return pattern_find(pattern, line->text, line->length, NULL);
}

/* "[ 40%] Built target a", whose label is not in the line's text. */
static bool is_midway(const CleanLine *line)
{
    return str_contains(line->storage, "%] ") && !str_contains(line->storage, "[100%] ");
}

/* The cleaned text lacks a label such as "[WARNING]". */
static bool is_harmless(const Signatures *signatures, const CleanLine *line)
{
    return says(signatures->warning, line) || says(signatures->harmless, line) ||
           str_contains(line->storage, "[WARNING]");
}

void ending_find_reason(const Signatures *signatures, const Window *window, LogErrors *errors)
{
    if (errors_any(errors))
        return;
    size_t not_blank = 0;
    for (size_t back = 1; back <= LINES_SEARCHED && back <= window->judged; back++) {
        const CleanLine *line = &window->ring[(window->judged - back) % RING_SIZE].line;
        not_blank += line->length > 0;
        if (says(signatures->noise, line) || is_harmless(signatures, line) || str_starts(line->text, "-- "))
            continue;
        Candidates candidates = {0};
        char subject[SUBJECT_LIMIT] = "";
        complaint_read(signatures, line->text, &candidates, subject);
        const bool has_error_word = says(signatures->error_word, line) || says(signatures->final_error, line),
                   at_end = window->judged == window->read;
        /* As the very last line, "cannot find nvcc" is a failure by itself. */
        const bool is_only_suspect = !(has_error_word && at_end && not_blank == 1);
        if (candidates.count < CANDIDATE_LIMIT &&
            (at_end ? not_blank == 1 && says(signatures->final_error, line) : has_error_word))
            candidates.items[candidates.count++] = &signatures->unexplained;
        if (candidates.count) {
            errors_add(errors, &candidates,
                       (ErrorLine){line->number, line->text, subject, .is_only_suspect = is_only_suspect});
            return;
        }
    }
}

void ending_judge(const Signatures *signatures, Window *window, LogErrors *errors)
{
    bool warned = false, step_begun = false;
    errors->ending = OUTCOME_UNKNOWN;
    for (size_t back = 1; back <= RING_SIZE && back <= window->read; back++) {
        const CleanLine *line = &window->ring[(window->read - back) % RING_SIZE].line;
        if (!line->length || says(signatures->noise, line))
            continue;
        if (!errors->last_words.line)
            quote_set(&errors->last_words, line->number, line->text);
        if (says(signatures->ended_well, line)) {
            errors->ending = step_begun || is_midway(line) ? OUTCOME_UNKNOWN : OUTCOME_SUCCEEDED;
            return;
        }
        if (is_harmless(signatures, line)) {
            warned = true;
        } else if (says(signatures->error_word, line)) {
            quote_set(&errors->last_words, line->number, line->text);
            return;
        } else if (!warned && says(signatures->step_begun, line)) {
            step_begun = true;
        }
    }
    errors->ending = warned && !step_begun ? OUTCOME_WARNED : OUTCOME_UNKNOWN;
}
