#include "project/source/scan.h"

#include "base/file.h"
#include "base/path.h"
#include "project/needs/collector.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { UNREAD_KEPT = 10 };

void scan_note_unread(Scan *scan, const char *path, const char *reason)
{
    if (scan->facts->unread.count < UNREAD_KEPT)
        strlist_push_new(scan->arena, &scan->facts->unread,
                         str_format(scan->arena, "%s: %s", scan_relative(scan, path), reason));
}

bool scan_spend(Scan *scan, size_t bytes)
{
    if (scan->text_left && bytes >= scan->text_left)
        strlist_push(scan->arena, &scan->facts->unread,
                     str_format(scan->arena, "build files past the first %d MiB of text", SOURCE_TEXT_LIMIT >> 20));
    scan->text_left -= bytes < scan->text_left ? bytes : scan->text_left;
    return scan->text_left > 0;
}

const char *scan_read(Scan *scan, Arena *arena, const char *path)
{
    if (!scan->text_left || !path_is_file(path))
        return NULL;
    size_t size = 0;
    const char *text = file_read(arena, path, FILE_TEXT_LIMIT, &size, NULL);
    if (!text)
        scan_note_unread(scan, path, size > FILE_TEXT_LIMIT ? "it is larger than 4 MiB" : strerror(errno));
    if (!scan_spend(scan, size + 1) || !text)
        return NULL;
    collect_text(scan->collector, text);
    text += str_starts(text, "\xEF\xBB\xBF") ? strlen("\xEF\xBB\xBF") : 0;
    return strchr(text, '\r') ? str_replace(arena, text, "\r", "") : text;
}

const char *scan_relative(const Scan *scan, const char *path)
{
    if (!path_is_inside(path, scan->facts->folder))
        return path;
    path += strlen(scan->facts->folder);
    return *path == '/' ? path + 1 : *path ? path : ".";
}

const char *scan_resolve(Arena *arena, const char *folder, const char *name)
{
    if (!text_is_known(name) || (*name != '/' && !folder))
        return NULL;
    folder = *name == '/' || str_equal(folder, "/") ? "" : folder;
    size_t length = strlen(folder);
    char *path = memcpy(arena_alloc(arena, length + strlen(name) + 2), folder, length + 1);
    for (size_t part; *(name += strspn(name, "/")); name += part) {
        part = strcspn(name, "/");
        if (part == 2 && name[0] == '.' && name[1] == '.') {
            while (length && path[--length] != '/')
                ;
        } else if (part != 1 || *name != '.') {
            path[length++] = '/';
            memcpy(path + length, name, part);
            length += part;
        }
    }
    path[length] = '\0';
    return length ? path : "/";
}

bool text_is_known(const char *text)
{
    return text && !strchr(text, *UNKNOWN);
}

static bool joins_a_word(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '-';
}

bool text_has_word(const char *text, const char *word)
{
    for (const char *at = text; at && *word && (at = strstr(at, word)); at++)
        if ((at == text || !joins_a_word(at[-1])) && !joins_a_word(at[strlen(word)]))
            return true;
    return false;
}

bool name_is_auxiliary(const char *name)
{
    static const char *const words[] = {
        "check",    "test",       "testing",   "testsuite", "selftest", "unittest", "clean",    "distclean",
        "dist",     "distcheck",  "uninstall", "doc",       "man",      "html",     "pdf",      "documentation",
        "example",  "sample",     "demo",      "benchmark", "bench",    "contrib",  "debian",   "rpm",
        "deb",      "pkg",        "package",   "packaging", "lint",     "format",   "coverage", "tag",
        "maint",    "maintainer", "update",    "win",       "win32",    "win64",    "windows",  "msvc",
        "mingw",    "msdos",      "macos",     "darwin",    "android",  "ios",      "ci",       "fuzz",
        "tutorial", "tcov",
    };
    for (size_t length; *(name += strspn(name, "-_.")); name += length) {
        length = strcspn(name, "-_.");
        const size_t singular = length - (name[length - 1] == 's');
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (*words[i] != tolower((unsigned char)*name))
                continue;
            const size_t wanted = strlen(words[i]);
            if ((wanted == length || wanted == singular) && strncasecmp(name, words[i], wanted) == 0)
                return true;
        }
    }
    return false;
}

Certainty certainty_weaker(Certainty a, Certainty b)
{
    return a > b ? a : b;
}

Certainty certainty_stronger(Certainty a, Certainty b)
{
    return a < b ? a : b;
}

Certainty certainty_negated(Certainty certainty)
{
    return certainty == NEED_CERTAIN ? NEED_NOT : certainty == NEED_NOT ? NEED_CERTAIN : certainty;
}
