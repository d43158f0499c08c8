/* What a log has shown so far, in bounded memory. Lines that fit the same signatures form one group. Which
 * signature holds is decided at the end, since a clue such as "conda" may come later in the log. */
#pragma once

#include "diagnose/log/explanation.h"
#include "diagnose/log/signatures.h"

enum { CANDIDATE_LIMIT = 12, GROUP_LIMIT = 400, QUOTE_LIMIT = 600, SUBJECT_LIMIT = 200, SUBJECTS_KEPT = 4 };

/* The causes that one line may show. */
typedef struct {
    const Signature *items[CANDIDATE_LIMIT];
    size_t count;
} Candidates;

typedef struct {
    long line;
    char text[QUOTE_LIMIT];
} Quote;

/* A line or a record that fits some signature. */
typedef struct {
    long line;
    const char *text, *subject;
    RecordKind record_kind;
    bool is_warning, is_prose, is_only_suspect;
    Version last_release; /* that has the subject, if that is a name which CUDA has removed */
} ErrorLine;

typedef struct {
    Candidates candidates;
    Quote first;
    RecordKind record_kind; /* of the record that holds the first */
    long count;
    char subjects[SUBJECTS_KEPT][SUBJECT_LIMIT]; /* the first few different ones */
    Version last_release;                        /* the lowest of its lines' */
    long step;                                   /* how many times a tool had given up before it */
    long test;                                   /* the configure test that printed it, or 0 */
    long docker_step;                            /* the step of an image build that printed it, or 0 */
    bool tolerated;                              /* printed as a warning, or by a stage that ended well */
    bool build_continued;                        /* the build got further after it */
    bool is_prose;                               /* a person's words, and not a tool's */
    bool is_only_suspect;                        /* as "no GPU found" just before make gives up: no error by itself */
} ErrorGroup;

/* Start from zero. */
typedef struct {
    ErrorGroup groups[GROUP_LIMIT];
    size_t count;
    ClueSet clues;
    Quote clue_quotes[CLUE_LIMIT];
    long step;
    long test;
    long docker_step;
    bool in_test, cmake_failed;
    LogOutcome ending;
    Quote last_words;
} LogErrors;

/* Copies at most `most` bytes of `text`, cut to fit `size` with its NUL. */
void copy_bounded(char *to, size_t size, const char *text, size_t most);
void quote_set(Quote *quote, long line, const char *text);

void errors_add(LogErrors *errors, const Candidates *candidates, ErrorLine line);
/* Whether the log has shown an error so far. */
bool errors_any(const LogErrors *errors);
bool candidates_are_aftermath(const Candidates *candidates);
/* Gives the group that starts at a record's first line the whole record's text. */
void errors_quote_record(LogErrors *errors, long line, const char *text);
/* For a help block of Open MPI that is harmless: its lines, from this one on, are no errors. */
void errors_tolerate_from(LogErrors *errors, long line);
void errors_add_clue(LogErrors *errors, size_t clue, long line, const char *text);
void errors_apply_mark(LogErrors *errors, Mark mark);
/* A step of an image build ended well, so nothing that it printed is the failure. */
void errors_drop_docker_step(LogErrors *errors, long step);
/* Settles the configure tests that the log leaves open. */
void errors_finish(LogErrors *errors);
