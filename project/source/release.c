#include "project/source/release.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

/* A configure script or its log runs to megabytes, and says what is wanted at the top. */
enum { HEAD_SIZE = 64 << 10 };

static void add_release(Scan *scan, const char *name, const char *version, const char *origin)
{
    if (name && version)
        VEC_PUSH(scan->arena, &scan->facts->releases, (SourceRelease){str_lower(scan->arena, name), version, origin});
}

void release_scan(Scan *scan)
{
    static const struct {
        const char *file, *marker, *name, *version;
    } statements[] = {
        {"maint/version.m4", "_VERSION_m4]", "\\[([A-Za-z0-9]+)_VERSION_m4]", "_m4], *\\[([0-9][^]]*)]"},
        {"configure", "PACKAGE_STRING=", "='([^ ']+) ", " ([0-9][^ ']*)'"},
        {"configure.ac", "AC_INIT(", "AC_INIT\\(\\[?([^], ]+)", "^[^,]*, *\\[?([0-9][^], )]*)"},
        {"config.log", "It was created by ", "by ([^ ]+) configure", " configure ([0-9][^ ,]*)"},
        {"CMakeLists.txt", "project(", "project\\( *([^ )]+)", " VERSION ([0-9.]+)"},
    };
    Arena *arena = arena_new();
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        const char *head = file_head(arena, path_join(arena, scan->facts->folder, statements[i].file), HEAD_SIZE);
        const StrList lines = str_split(arena, head, "\r\n");
        VEC_EACH (line, lines)
            if (str_contains(*line, statements[i].marker))
                add_release(scan, str_capture(scan->arena, *line, statements[i].name),
                            str_capture(scan->arena, *line, statements[i].version), statements[i].file);
    }
    const char *name = path_name(scan->facts->folder);
    add_release(scan, str_capture(scan->arena, name, "^(.+)-[0-9]+\\."),
                str_capture(scan->arena, name, "-([0-9]+\\..*)$"), "the folder's name");
    arena_free(arena);
}

void release_read_log(Scan *scan, const char *path)
{
    Arena *arena = arena_new();
    const char *line = str_line_with(arena, file_head(arena, path, HEAD_SIZE), "  $ ");
    if (line)
        VEC_PUSH(scan->arena, &scan->facts->configurations,
                 (Configuration){str_copy(scan->arena, scan_relative(scan, path)),
                                 text_shell_split(scan->arena, str_after(line, "$ "))});
    arena_free(arena);
}
