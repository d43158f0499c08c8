/* A makefile and those that it includes, read as GNU make or Automake would read them for a plain `make`.
 * No command is run: its output is UNKNOWN, as is a variable that is set under a condition that cannot be decided. */
#pragma once

#include "project/source/variables.h"

typedef struct {
    const char *text; /* not yet expanded */
    SourcePlace place;
    bool conditional;
} RecipeLine;
typedef VEC(RecipeLine) RecipeLines;

typedef struct {
    StrList targets, prerequisites;
    RecipeLines recipe;
    bool conditional;
    Certainty certainty; /* whether a build runs it; NEED_NOT until makefile_follow_goals */
    int followed;        /* the last round of that function which reached it, counted from 1 */
} MakeRule;

typedef struct {
    Scan *scan;
    Arena *arena;
    const char *folder;
    bool automake;
    /* No make above it and no unread include can set a variable, so a variable that nothing sets is empty. */
    bool sees_all_variables;
    bool in_condition; /* an ifeq or ifdef is being decided */
    Variables variables;
    VEC(MakeRule *) rules;
    StrList wanted[NEED_NOT]; /* the files and goals that each round of makefile_follow_goals reached */
    StrList included;         /* make brings these up to date first */
    StrList open;             /* the files that are being read, the outermost first */
    RecipeLines shell_calls;  /* the expanded commands of $(shell ...) */
    SourcePlace place;        /* what is being read or expanded */
    bool conditional;         /* and whether that is under an undecided condition */
    int depth;                /* of expansions and includes */
} Makefile;

/* `top` is the folder of the package's configure script. */
Makefile *makefile_read(Scan *scan, Arena *arena, const char *path, const char *top);
const char *makefile_expand(Makefile *makefile, const char *text);
/* The expanded words of a variable; none when it is not set. */
StrList makefile_words(Makefile *makefile, const char *name);
/* Sets a variable to text that needs no expanding, as make does for $@ and $(1). */
void makefile_bind(Makefile *makefile, const char *name, const char *value);
/* Gives each rule its certainty. */
void makefile_follow_goals(Makefile *makefile);
/* Whether a variable that nothing has set is sure to be empty. */
bool makefile_is_unset(const Makefile *makefile, const char *name);
/* For $(eval ...). */
void makefile_read_text(Makefile *makefile, const char *text, bool count_lines);
/* The first of `characters` that is outside every $(...), or the end of the text. */
const char *makefile_find(const char *text, const char *characters);
/* What the % of `pattern` stands for in `word`: "" for equal names, and NULL when it does not match. */
const char *makefile_stem(Arena *arena, const char *pattern, const char *word);
