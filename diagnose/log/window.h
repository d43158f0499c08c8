/* The line being judged and the few around it. A message may have been wrapped, between words as by mail and CMake or
 * within one as by a terminal or Spack, so a line can be viewed alone or joined to those that may continue it. */
#pragma once

#include "diagnose/log/clean.h"
#include "diagnose/log/pattern.h"
#include "diagnose/log/prefilter.h"

enum { JOIN_LIMIT = 5, RING_SIZE = 16 };

typedef struct {
    KeySet keys;                               /* the wordings that may end in this line */
    bool flagged;                              /* there are some */
    bool starts_message, starts_message_known; /* whether it cannot be the rest of a wrapped line */
    int covered;                               /* the strength of an earlier line's message that runs on into it */

    CleanLine line;
} Slot;

/* Start from zero, with `starts_message` set. */
typedef struct {
    Pattern *starts_message;
    Slot ring[RING_SIZE];
    size_t read, judged; /* counts of lines; at most JOIN_LIMIT apart */
} Window;

typedef enum { JOIN_NONE, JOIN_WORDS, JOIN_CHARACTERS } Join;

typedef struct {
    size_t ends[JOIN_LIMIT]; /* of each line within the text */
    size_t count;
    KeySet keys;
    bool certain;     /* the log's shape shows that the first two lines are one */
    size_t error_end; /* when the first line starts an error that names no cause: the end of the line that holds it */
    char text[JOIN_LIMIT * (2 * LOG_PIECE_LIMIT + 2) + 1];
} View;

/* Adds a line, with no keys yet. */
Slot *window_push(Window *window, const RawLine *raw);
/* 0 is the line being judged. */
Slot *window_slot(Window *window, size_t ahead);
/* False when there is nothing to join, or none of the lines is flagged. */
bool window_view(Window *window, Join join, View *view);
