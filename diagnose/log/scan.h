/* Matches each line of a log against the signatures. */
#pragma once

#include "diagnose/log/errors.h"
#include "formats/log_reader.h"

/* Reads to the end, and returns the number of lines. */
long log_scan(Arena *arena, Signatures *signatures, LogReader *reader, LogErrors *errors);
