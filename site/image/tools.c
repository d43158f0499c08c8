#include "site/image/tools.h"

enum { UNPACK_SECONDS = 3600 };

bool image_need_tool(Arena *arena, const Image *image, Env host, const char *tool, Error *error)
{
    return env_which(arena, host, tool) ||
           error_set(error, ERROR_SYSTEM, "unpacking '%s' needs %s, which is not on PATH: install the package %s",
                     image->name, tool, str_equal(tool, "unsquashfs") ? "squashfs-tools" : tool);
}

Command image_tool(Arena *arena, Env host, StrList argv)
{
    return (Command){
        .argv = argv, .env = env_with(arena, host, "LC_ALL", "C"), .timeout = UNPACK_SECONDS, .split_streams = true};
}

Command image_tool_on_stream(Arena *arena, const Image *image, Env host, StrList reader)
{
    /* A reader may stop at the archive's end mark, and so end the decompressor by SIGPIPE, which is status 141. */
    static const char script[] = "{ \"$0\" -dc || [ $? = 141 ] || echo '" STREAM_BROKE "' >&2; } | \"$@\"";
    StrList argv = image->compressor ? STRLIST(arena, "/bin/sh", "-c", script, image->compressor) : (StrList){0};
    strlist_extend(arena, &argv, reader);
    Command command = image_tool(arena, host, argv);
    command.input = image->path;
    return command;
}
