/* Why a build failed, judged from its log alone. docs/architecture.md gives the reasoning. */
#pragma once

#include "base/version.h"
#include "diagnose/catalogue.h"
#include "formats/log_reader.h"

typedef struct {
    const char *name;
    const char *line; /* the first that shows it, or NULL */
} LogClue;
typedef VEC(LogClue) LogClues;

typedef struct {
    const Rule *rule;
    bool is_error; /* otherwise the log shows the fault, but it stopped nothing */
    long line;
    const char *text;     /* the line, cleaned; it may hold any bytes */
    StrList subjects;     /* the first few symbols or files that its messages name */
    StrList context;      /* "line N: text" for each other line that decided it */
    const char *note;     /* the signature's sentence for the evidence, or NULL */
    StrList alternatives; /* ids of causes that the log cannot rule out */
    long followers;       /* later errors that follow from it */
    Layer layer;
    const char *remedy;
    bool is_inferred;     /* from a class of messages or the words of a complaint, and not from a signature */
    LogClues clues;       /* all that there are, for the remedy */
    bool names_cuda;      /* its subject is in the table of CUDA's names */
    Version last_release; /* the last that has all the removed things in its messages; or unknown */
} LogCause;

typedef enum {
    OUTCOME_UNKNOWN,   /* no failure was recognised, and nothing shows success */
    OUTCOME_WARNED,    /* no failure was recognised, and the last that a tool said was a warning */
    OUTCOME_SUCCEEDED, /* by the exit status, or by the log's last words */
    OUTCOME_FAILED,
} LogOutcome;

enum { EXIT_STATUS_UNKNOWN = -1 };

typedef struct {
    VEC(LogCause) causes; /* the root cause first, and errors before warnings */
    bool failed;
    LogOutcome outcome;
    /* "line N: text" for the last line with a word such as "failed", or else for the last line; or NULL. */
    const char *last_words;
    long lines;
} Explanation;

/* Reads the log to its end and closes the reader. `status` is the exit status of the command that wrote it, or
 * EXIT_STATUS_UNKNOWN. After a failure, the first cause is an error. */
bool log_explain_status(Arena *arena, LogReader *reader, int status, Explanation *explanation, Error *error);
/* The same, for a command that is known to have failed or whose end is unknown. */
bool log_explain(Arena *arena, LogReader *reader, bool known_failed, Explanation *explanation, Error *error);
