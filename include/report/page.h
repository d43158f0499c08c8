/* Text for a terminal or a CI log. Whatever is added has its control characters made visible, so that a file's name
 * or a tool's output cannot drive the terminal. */
#pragma once

#include "base/str.h"

#include <jansson.h>

typedef enum { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_GOOD, STYLE_BAD, STYLE_WARN, STYLE_NOTE } Style;
typedef enum { VERBOSITY_QUIET = -1, VERBOSITY_NORMAL, VERBOSITY_VERBOSE } Verbosity;

typedef struct {
    Arena *arena;
    Buf text;
    bool colour;
    Verbosity verbosity;
    size_t width; /* of the terminal; 0: lines are not wrapped */
} Page;

void page_add(Page *page, Style style, const char *format, ...) PRINTF_LIKE(3);
/* Adds plain text, ends the line, and wraps it. */
void page_line(Page *page, const char *format, ...) PRINTF_LIKE(2);
/* Ends the line that page_add began, and wraps it. */
void page_end_line(Page *page);
/* Each line of `text` behind an indent, and never wrapped. */
void page_block(Page *page, Style style, const char *indent, const char *text);
/* Ends the line, if one is open, and leaves one blank line, except at the top. */
void page_gap(Page *page);

/* One finding of a report, and all of them. */
void page_finding(Page *page, const json_t *finding);
void page_findings(Page *page, const json_t *report);
/* "1 error, 2 warnings" or "no errors", without ending the line. */
void page_tally(Page *page, const json_t *report);

/* "1 error", "2 errors". */
const char *counted(Arena *arena, size_t count, const char *noun);
