/* Reading and writing files. What is created is readable by everyone, whatever the umask. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <sys/types.h>

enum { FILE_MODE_DATA = 0644, FILE_MODE_PROGRAM = 0755, FILE_TEXT_LIMIT = 4 << 20 };

/* The whole file, NUL-terminated. Fails with ERROR_INPUT past `limit` bytes. `size` and `error` may be NULL. */
const char *file_read(Arena *arena, const char *path, size_t limit, size_t *size, Error *error);
/* A regular file of at most FILE_TEXT_LIMIT bytes, or NULL. */
const char *file_text(Arena *arena, const char *path);
/* Whether two paths are one file, or equal copies. Accepts NULL. */
bool file_same_bytes(const char *a, const char *b);
/* For a caller that will rewrite the file: *text is NULL only if the file is absent. Fails for a file that is
 * unreadable, over FILE_TEXT_LIMIT, not regular or not text. */
bool file_text_if_present(Arena *arena, const char *path, const char **text, Error *error);
/* As file_read and file_text_if_present, for a descriptor, which stays open. `path` is for messages, and a descriptor
 * of -1 reports errno. */
const char *file_read_open(Arena *arena, int descriptor, const char *path, size_t limit, size_t *size, Error *error);
const char *file_text_open(Arena *arena, int descriptor, const char *path, Error *error);

/* 0 when absent. */
size_t file_size(const char *path);
/* The first `size` bytes of a regular file, or NULL. */
const char *file_head(Arena *arena, const char *path, size_t size);
/* Up to 64 bytes that follow a marker in a file of any size, or NULL. The search starts at the end, where a program
 * keeps its texts. */
const char *file_find_text(Arena *arena, const char *path, const char *marker);

bool file_write_all(int descriptor, const char *bytes, size_t length);
/* Closes a descriptor that may be -1. Returns whether all went well, keeping the errno of the first failure. */
bool file_close_after(int descriptor, bool succeeded);
/* Creates a file that must not exist yet. For folders that nobody else sees. */
bool file_create(const char *path, const char *text, mode_t mode, Error *error);
/* Replaces `path` in one step and durably, so a crash leaves it wholly old or wholly new. An existing file's owner,
 * mode and extended attributes are kept, and its other hard links keep the old text. `path` is not a symbolic link.
 * On failure errno is the cause. */
bool file_replace(Arena *arena, const char *path, const char *text, mode_t new_mode, Error *error);

bool folder_make(Arena *arena, const char *path, Error *error);
/* Sorted names; none in an absent folder. Unlike path_list, a read error fails instead of giving a short list. */
bool folder_read(Arena *arena, const char *path, StrList *names, Error *error);
bool folder_sync(const char *path);
/* Follows no link and stays on one file system. An absent path is success. */
bool folder_remove(const char *path);
/* Waits for an exclusive lock on a folder, held until the descriptor is closed. Returns -1 on failure. */
int folder_lock(const char *path, Error *error);
/* Called once folder_lock has waited for a second. */
typedef void LockWaitHandler(const char *path, int longest_seconds);
void folder_lock_on_wait(LockWaitHandler *handler);

/* As file_read and file_text_if_present, for a file that says what to run. For root, they fail unless the file and
 * every folder and link on the way are safe from other users, and they read the very file that they checked. For any
 * other user nothing is checked. */
const char *file_read_trusted(Arena *arena, const char *path, size_t limit, size_t *size, Error *error);
bool file_trusted_text_if_present(Arena *arena, const char *path, const char **text, Error *error);
/* The same test for a place to write in. For root, an absent path fails too. */
bool file_is_trusted(Arena *arena, const char *path, Error *error);
