#include "fuzz.h"

#include "report/explain.h"

static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    Explanation explanation;
    Error error = {0};
    if (!log_explain(arena, log_reader_of_bytes(arena, bytes, size), false, &explanation, &error)) {
        HOLDS(error.kind == ERROR_INPUT);
        return;
    }
    VEC_EACH (cause, explanation.causes)
        HOLDS(cause->line >= 1 && cause->line <= explanation.lines);
    json_t *report = json_object();
    Page page = {.arena = arena, .text = {.arena = arena}};
    explain_add_log(arena, report, "build.log", &explanation, NULL);
    explain_render(&page, report);
    HOLDS(!strchr(buf_text(&page.text), '\033'));
    json_decref(report);
}
