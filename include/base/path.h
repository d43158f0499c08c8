/* Path names, and questions about them that change nothing. Predicates follow links and take NULL as absent. */
#pragma once

#include "base/str.h"

#include <stdint.h>
#include <time.h>

/* Tells files apart, whatever their names. Zero for one that is absent. */
typedef struct {
    uint64_t device, inode;
} FileId;

FileId path_id(const char *path);
bool file_id_equal(FileId a, FileId b);

const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
/* Absolute and without ".", ".." or doubled slashes. Links stay, unless a ".." climbs out of one. */
const char *path_absolute(Arena *arena, const char *path);
/* The same, with a relative `path` starting at `folder`. */
const char *path_from(Arena *arena, const char *folder, const char *path);
/* With every link resolved, or NULL when it does not exist. */
const char *path_real(Arena *arena, const char *path);
/* Where a symbolic link points, or NULL for anything else. */
const char *path_link_target(Arena *arena, const char *path);

/* "LINK -> TARGET" for the link on this path that leads nowhere, or NULL. */
const char *path_dangling_link(Arena *arena, const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
bool path_is_program(const char *path);
/* Whether every user can reach and read it, by its mode and its folders'. */
bool path_is_open_to_all(Arena *arena, const char *path);
/* When it was created. Follows no link. False, with `born` untouched, where the file system does not keep that. */
bool path_birth_time(const char *path, struct timespec *born);
bool path_same_file(const char *a, const char *b);
/* By name alone; a folder is inside itself. */
bool path_is_inside(const char *path, const char *folder);

/* Whether the list has this file or folder, by any name. */
bool paths_have(StrList paths, const char *path);
void paths_push_distinct(Arena *arena, StrList *paths, const char *path);

/* Finds a program as a shell would, in a colon-separated list. Absolute, or NULL. */
const char *path_which(Arena *arena, const char *name, const char *search_path);
/* The first folder that holds the file `name`, or NULL. */
const char *path_first_holding(Arena *arena, StrList folders, const char *name);
/* Sorted matches of `pattern` below `folder`, whose own name is taken literally. */
StrList path_glob(Arena *arena, const char *folder, const char *pattern);
/* Sorted names in a folder, hidden ones too. */
StrList path_list(Arena *arena, const char *folder);

/* Whether a path needs no escaping inside a shell's double quotes, and survives in lists such as PATH and -Wl,a,b. */
bool path_is_plain(const char *path);
#define PATH_NOT_PLAIN "a quote, $, `, \\, a comma, a colon, a semicolon or a control character"
