/* Cleans a line of a log, so that one pattern fits a message however it arrived. Colours and the prefixes of CI,
 * containers, package managers and mail go; every kind of quote becomes '; blanks shrink to one, and to none before a
 * colon; a carriage return shows as ^M. */
#pragma once

#include "formats/log_reader.h"

typedef struct {
    const char *text; /* NUL-terminated, within `storage` */
    size_t length;
    long number;
    size_t width; /* as it was shown, prefixes included: what a program that wrapped it went by */
    size_t indent;
    bool cut, ends_in_blank;
    char storage[2 * LOG_PIECE_LIMIT + 1];
} CleanLine;

void log_clean(const RawLine *raw, CleanLine *line);
