/* A record is a message of several lines: a CMake message, a help block of Open MPI, a Python traceback,
 * configure's last failed test and warnings with the error that ends them, or a program's last words after a line such
 * as "Fatal error:". */
#pragma once

#include "diagnose/log/clean.h"
#include "diagnose/log/signatures.h"

enum { RECORD_SIZE = 1000 };

/* Start from zero. */
typedef struct {
    RecordKind kind;
    long line; /* the first */
    size_t lines, blanks, indent;
    bool is_warning;
    bool is_indented;   /* its body is, so only a line that is not can end it */
    bool after_frame;   /* the last line was a traceback's "File ..., line N" */
    bool quotes_source; /* the last line was the source of such a frame */
    size_t length;
    char text[RECORD_SIZE]; /* its start, on one line */
} Record;

/* Whether the line is no part of the open record. */
bool record_ends_before(const Record *record, const CleanLine *line);
/* Adds the line to the open record. With none open, the line may start one. */
void record_add(Record *record, const CleanLine *line);
