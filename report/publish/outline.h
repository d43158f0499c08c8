/* What a published report says, apart from how it looks. HTML and Markdown both render this. Its texts are plain. */
#pragma once

#include "report/cell.h"

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_WARN, TONE_FIXABLE, TONE_BAD, TONE_UNKNOWN } Tone;

typedef struct {
    const char *text;
    Tone tone;
    bool is_code;
} Field;
typedef VEC(Field) Row;

typedef enum { SECTION_TABLE, SECTION_FINDINGS, SECTION_STACKS, SECTION_TEXT } SectionKind;

typedef struct {
    SectionKind kind;
    const char *title;
    StrList headings; /* of a table */
    VEC(Row) rows;
    const json_t *items; /* findings or cells */
    const char *text;
} Section;

typedef struct {
    const char *compiler, *mpi; /* there may be no MPI */
    const json_t **cells;       /* one for each column; NULL where there is no such stack */
} GridRow;

typedef struct {
    StrList toolkits;
    VEC(GridRow) rows;
} Grid;

typedef struct {
    Arena *arena;
    const char *title, *host; /* the host may be NULL */
    Field headline;
    Section about; /* a table of labels and values */
    VEC(Section) sections;
    VEC(const json_t *) stacks; /* those of every section */
    Grid grid;
} Outline;

/* `plain` is the report as text, which is shown for a command that has no outline of its own. It may be NULL. */
Outline outline_of(Arena *arena, const json_t *report, const char *plain);

/* A word for each state of a stack, and its tone. */
Field state_field(CellState state);
/* The same for a stack, whose fix may be unproven. */
Field cell_field(const json_t *cell);
Tone severity_tone(const json_t *finding);
/* For a fixable stack: its line, and then the fixes put in effect. */
const char *cell_cured_line(Arena *arena, const json_t *cell);
