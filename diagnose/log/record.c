#include "diagnose/log/record.h"

#include <string.h>

enum { HELP_LINES = 40, CMAKE_LINES = 200, TRACEBACK_LINES = 400, LAST_WORDS_LINES = 4, FEWEST_DASHES = 50 };

static bool is_row_of_dashes(const CleanLine *line)
{
    return *line->text == '-' && strspn(line->text, "-") == line->length && line->length >= FEWEST_DASHES;
}

/* A line such as "Fatal error:", which leaves the reason to the next. */
static bool is_lead_in(const CleanLine *line)
{
    if (*line->text == 't' && str_starts(line->text, "terminate called after"))
        return true;
    return line->length && line->text[line->length - 1] == ':' &&
           (str_ends(line->text, "rror:") || str_ends(line->text, "ERROR:") || str_contains(line->text, "Error: ") ||
            str_contains(line->text, "' panicked at ") || str_starts(line->text, "Error in "));
}

static bool is_failed_check(const CleanLine *line)
{
    return str_starts(line->text, "checking ") && str_ends(line->text, "... no");
}

static RecordKind record_started_by(const CleanLine *line)
{
    if (*line->text == 'C' && (str_starts(line->text, "CMake Error") || str_starts(line->text, "CMake Warning")))
        return RECORD_CMAKE;
    if (*line->text == 'T' && str_starts(line->text, "Traceback (most recent call last)"))
        return RECORD_PYTHON;
    if (*line->text == 'c' && (str_starts(line->text, "configure: WARNING: ") || is_failed_check(line)))
        return RECORD_CONFIGURE;
    return is_row_of_dashes(line) ? RECORD_MPI_HELP : RECORD_NONE;
}

/* CMake indents a message's body, but a prefix such as Docker's hides that, and pasting may lose it. */
static bool ends_cmake_message(const Record *record, const CleanLine *line)
{
    if (!line->length)
        return record->blanks > 0 && !record->is_indented;
    if (line->indent > record->indent || (record->lines == 1 && record->text[record->length - 1] == ':'))
        return false;
    const bool prefixed = line->text > line->storage;
    return !prefixed || record->is_warning || str_starts(line->text, "-- ") || str_starts(line->text, "Call Stack");
}

/* "ValueError: ..." or "pkg.errors.Failure: ..." */
static bool is_exception(const char *text)
{
    const size_t word = strcspn(text, " :=(");
    const char *dot = memrchr(text, '.', word);
    const char initial = *(dot ? dot + 1 : text);
    return initial >= 'A' && initial <= 'Z' && text[word] == ':';
}

/* A traceback that was pasted without its first line: a frame, or one of the exceptions that stand for themselves. */
static bool resumes_traceback(const CleanLine *line)
{
    static const char *const exceptions[] = {"FileNotFoundError: ", "PermissionError: ", "ValueError: ", "TypeError: "};
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        if (*line->text == *exceptions[i] && str_starts(line->text, exceptions[i]))
            return true;
    return *line->text == 'F' && str_starts(line->text, "File '") && str_contains(line->text, "', line ");
}

bool record_ends_before(const Record *record, const CleanLine *line)
{
    switch (record->kind) {
    case RECORD_CMAKE:
        return record_started_by(line) == RECORD_CMAKE || (record->lines >= CMAKE_LINES && !record->is_indented) ||
               ends_cmake_message(record, line);
    case RECORD_MPI_HELP:
        return record_started_by(line) || record->lines == HELP_LINES;
    case RECORD_PYTHON:
        return record_started_by(line) || record->lines == TRACEBACK_LINES ||
               (record->length && record->text[record->length - 1] != ':');
    case RECORD_PROGRAM:
        return record_started_by(line) || record->lines == LAST_WORDS_LINES || (!line->length && record->lines > 1);
    case RECORD_CONFIGURE:
        return !str_starts(line->text, "configure: ");
    case RECORD_NONE:
        break;
    }
    return false;
}

static void append(Record *record, const CleanLine *line)
{
    if (record->length && line->length && record->length + 1 < RECORD_SIZE)
        record->text[record->length++] = ' ';
    const char *continued = record->kind == RECORD_CONFIGURE && record->length ? "configure: WARNING: " : "";
    const char *text = line->text + (str_starts(line->text, continued) ? strlen(continued) : 0);
    const size_t length = strnlen(text, RECORD_SIZE - 1 - record->length);
    memcpy(record->text + record->length, text, length);
    record->length += length;
    record->text[record->length] = '\0';
}

/* Of a traceback only the exception is kept, which ends it. */
static void add_to_traceback(Record *record, const CleanLine *line)
{
    if (record->length) {
        append(record, line);
        return;
    }
    const bool raised = is_exception(line->text);
    record->quotes_source = record->after_frame && !raised;
    record->after_frame = str_starts(line->text, "File '");
    if (raised) {
        record->line = line->number;
        append(record, line);
    }
}

void record_add(Record *record, const CleanLine *line)
{
    if (!record->kind) {
        RecordKind kind = record_started_by(line);
        kind = !kind && resumes_traceback(line) ? RECORD_PYTHON : kind;
        kind = !kind && is_lead_in(line) ? RECORD_PROGRAM : kind;
        if (!kind)
            return;
        *record =
            (Record){kind, line->number, .indent = line->indent, .is_warning = str_starts(line->text, "CMake Warning")};
        if (kind == RECORD_MPI_HELP) {
            record->line++;
            return;
        }
    }
    record->is_indented = record->is_indented || (record->lines && line->length && line->indent > record->indent);
    record->lines++;
    record->blanks = line->length ? 0 : record->blanks + 1;
    if (record->kind == RECORD_PYTHON)
        add_to_traceback(record, line);
    else if (!is_row_of_dashes(line))
        append(record, line);
}
