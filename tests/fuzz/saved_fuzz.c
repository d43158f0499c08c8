#include "fuzz.h"

#include "report/comparison.h"
#include "report/saved.h"

static void compare_with_a_bare_report(Arena *arena, json_t *report)
{
    json_t *bare = json_pack("{si s{}}", "schema", 1, "facts"), *result = json_object();
    Comparison *comparison = comparison_new(arena, (TraitFilter){0});
    comparison_add(comparison, report, saved_host(arena, report, "a.json"), "a.json");
    comparison_add(comparison, bare, "b", "b.json");
    comparison_write(comparison, result);
    Page page = {.arena = arena, .text = {.arena = arena}};
    comparison_render_groups(&page, result);
    comparison_render_differences(&page, result);
    HOLDS(!strchr(buf_text(&page.text), '\033'));
    json_decref(result);
    json_decref(bare);
}

static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    Error error = {0};
    json_t *report = saved_parse(arena, "a.json", bytes, size, &error);
    HOLDS(report || (error.kind == ERROR_INPUT && str_starts(error.message, "a.json")));
    if (report)
        compare_with_a_bare_report(arena, report);
    json_decref(report);
}
