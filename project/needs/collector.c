#include "project/needs/collector.h"

#include "base/json.h"
#include "base/path.h"
#include "formats/cuda_libraries.h"

#include <ctype.h>
#include <string.h>

enum { LISTED_FILE_LIMIT = 200000, NEED_LIMIT = 5000, HOST_NEED_LIMIT = 64 };

Collector collector_new(Arena *arena, Env env, Project *project, Certainty at_most)
{
    return (Collector){.arena = arena,
                       .env = env,
                       .project = project,
                       .at_most = at_most,
                       .files_by_name = tree_kept_by(arena, json_object()),
                       .needs_by_key = tree_kept_by(arena, json_object())};
}

void collect(Collector *collector, Need need)
{
    Arena *arena = collector->arena;
    Needs *needs = &collector->project->needs;
    char key[256];
    need.certainty = certainty_weaker(need.certainty, collector->at_most);
    snprintf(key, sizeof key, "%d %d %s", need.kind, need.arguments, need.what ? need.what : "");
    const size_t place = (size_t)json_integer_value(json_object_get(collector->needs_by_key, key));
    if (need.certainty >= (place ? needs->items[place - 1].certainty : NEED_NOT) || needs->count == NEED_LIMIT)
        return;
    need.what = need.what ? str_copy(arena, need.what) : NULL;
    need.place.file = str_copy(arena, need.place.file ? need.place.file : PLACE_OF_COMMAND);
    if (place) {
        needs->items[place - 1] = need;
        return;
    }
    VEC_PUSH(arena, needs, need);
    json_object_set_new_nocheck(collector->needs_by_key, key, json_integer((json_int_t)needs->count));
}

void collect_need(Collector *collector, NeedKind kind, const char *what, SourcePlace place, Certainty certainty)
{
    collect(collector, (Need){kind, what, place, certainty});
}

void collect_archs(Collector *collector, ArchList archs, SourcePlace place, Certainty certainty)
{
    VEC_EACH (arch, archs)
        collect_need(collector, NEED_ARCH, arch_name(collector->arena, *arch), place, certainty);
}

void collect_text(Collector *collector, const char *text)
{
    static const char *const words[] = {"-dc", "-dlink", "--device-c", "--device-link", "-dlto"};
    static const char *const parts[] = {"rdc", "relocatable-device", "cudadevrt", "separable", "resolve_device"};
    collector->mentions_lto |= str_contains(text, "dlto") || str_contains(text, "lto_") ||
                               str_contains(text, "dlink-time-opt") || str_contains(text, "INTERPROCEDURAL");
    collector->mentions_cuda =
        collector->mentions_cuda || (text && (strcasestr(text, "cuda") || strcasestr(text, "nvcc")));
    for (size_t i = 0; text && i < COUNT_OF(words) && !collector->mentions_device_link; i++)
        collector->mentions_device_link = text_has_word(text, words[i]);
    for (size_t i = 0; text && i < COUNT_OF(parts) && !collector->mentions_device_link; i++)
        for (const char *at = text; (at = strcasestr(at, parts[i])); at++)
            collector->mentions_device_link |= at == text || !isalpha((unsigned char)at[-1]);
}

void collect_link(Collector *collector, const char *link, SourcePlace place, Certainty certainty)
{
    if (cuda_library_of_link(link))
        collect_need(collector, NEED_LINK, link, place, certainty);
    else if (str_equal(link, "cuda"))
        collect_need(collector, NEED_DRIVER_API, NULL, place, certainty);
}

static bool is_of_cuda(NeedKind kind, const char *what)
{
    if (kind == NEED_LINK)
        return cuda_library_of_link(what) || text_has_word("cuda cudart cudart_static cudadevrt", what);
    return cuda_library_of_header(what) || str_equal(what, "cuda.h") || str_starts(what, "cuda_runtime");
}

void collect_host_need(Collector *collector, NeedKind kind, const char *what, SourcePlace place, Certainty certainty)
{
    Arena *arena = collector->arena;
    Needs *needs = &collector->project->host.needs;
    certainty = certainty_weaker(certainty, collector->at_most);
    if (certainty > NEED_LIKELY || needs->count == HOST_NEED_LIMIT || !is_of_cuda(kind, what))
        return;
    VEC_EACH (need, *needs)
        if (need->kind == kind && str_equal(need->what, what) && need->certainty <= certainty)
            return;
    place.file = str_copy(arena, place.file ? place.file : PLACE_OF_COMMAND);
    VEC_PUSH(arena, needs, (Need){kind, str_copy(arena, what), place, certainty});
}

void collect_standard(Collector *collector, const char *year, SourcePlace place, Certainty certainty)
{
    if (text_has_word("03 11 14 17 20 23 26", year) && strlen(year) == 2)
        collect_need(collector, NEED_STANDARD, (const char[]){'c', '+', '+', year[0], year[1], '\0'}, place, certainty);
}

static bool has_extension(const char *name, const char *extensions)
{
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, " /") && text_has_word(extensions, dot + 1);
}

bool name_is_source(const char *name)
{
    return has_extension(name, "cu c cc cpp cxx");
}

bool name_is_code(const char *name)
{
    return has_extension(name, "cu c cc cpp cxx h hh hpp hxx cuh inl inc") || str_ends(name, ".h.in");
}

bool collect_file(Collector *collector, const char *folder, const char *name, bool is_auxiliary)
{
    collector->met_limit |= collector->files.count == LISTED_FILE_LIMIT;
    if (!name_is_code(name) || collector->files.count == LISTED_FILE_LIMIT)
        return false;
    /* A template such as nccl.h.in stands for the header that is made from it. */
    name = str_ends(name, ".in") ? str_slice(collector->arena, name, strlen(name) - strlen(".in")) : name;
    const size_t same_name = (size_t)json_integer_value(json_object_get(collector->files_by_name, name));
    VEC_PUSH(collector->arena, &collector->files,
             (CodeFile){path_join(collector->arena, folder, name), NEED_NOT, NEED_NOT, is_auxiliary, same_name});
    json_t *number = json_integer((json_int_t)collector->files.count);
    json_object_set_nocheck(collector->files_by_name, name, number);
    json_object_set_new_nocheck(collector->files_by_name, collector->files.items[collector->files.count - 1].path,
                                number);
    return true;
}

void collect_source(Collector *collector, const char *folder, const char *word, Certainty certainty)
{
    const char *path = name_is_source(word) && *word != '-' ? scan_resolve(collector->arena, folder, word) : NULL;
    if (path && certainty < NEED_NOT)
        VEC_PUSH(collector->arena, &collector->named, (NamedFile){path, certainty});
}
