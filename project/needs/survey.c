#include "project/needs/survey.h"

#include "base/path.h"
#include "formats/cuda_libraries.h"

#include <ctype.h>
#include <string.h>

enum { LISTED_FILE_LIMIT = 200000, NEED_LIMIT = 5000, HOST_NEED_LIMIT = 64 };

Certainty certainty_weaker(Certainty a, Certainty b)
{
    return a > b ? a : b;
}

Certainty certainty_of_use(Use use)
{
    static const Certainty of_use[] = {
        [USE_DEFAULT] = NEED_CERTAIN,
        [USE_ON_REQUEST] = NEED_OPTIONAL,
        [USE_UNSURE] = NEED_LIKELY,
        [USE_NEVER] = NEED_NOT,
    };
    return of_use[use];
}

void survey_add(Survey *survey, Need need)
{
    Arena *arena = survey->arena;
    Needs *needs = &survey->project->needs;
    char key[256];
    need.certainty = certainty_weaker(need.certainty, survey->ceiling);
    snprintf(key, sizeof key, "%d %d %s", need.kind, need.arguments, need.what ? need.what : "");
    const size_t place = (size_t)json_integer_value(json_object_get(survey->needs_by_key, key));
    if (need.certainty >= (place ? needs->items[place - 1].certainty : NEED_NOT) || needs->count == NEED_LIMIT)
        return;
    need.what = need.what ? str_copy(arena, need.what) : NULL;
    need.place.file = str_copy(arena, need.place.file ? need.place.file : PLACE_OF_COMMAND);
    if (place) {
        needs->items[place - 1] = need;
        return;
    }
    VEC_PUSH(arena, needs, need);
    json_object_set_new_nocheck(survey->needs_by_key, key, json_integer((json_int_t)needs->count));
}

void survey_need(Survey *survey, NeedKind kind, const char *what, SourcePlace place, Certainty certainty)
{
    survey_add(survey, (Need){kind, what, place, certainty});
}

void survey_text(Survey *survey, const char *text)
{
    static const char *const words[] = {"-dc", "-dlink", "--device-c", "--device-link", "-dlto"};
    static const char *const parts[] = {"rdc", "relocatable-device", "cudadevrt", "separable", "resolve_device"};
    survey->mentions_lto |= str_contains(text, "dlto") || str_contains(text, "lto_") ||
                            str_contains(text, "dlink-time-opt") || str_contains(text, "INTERPROCEDURAL");
    survey->mentions_cuda = survey->mentions_cuda || (text && (strcasestr(text, "cuda") || strcasestr(text, "nvcc")));
    for (size_t i = 0; text && i < COUNT_OF(words) && !survey->mentions_device_link; i++)
        survey->mentions_device_link = text_has_word(text, words[i]);
    for (size_t i = 0; text && i < COUNT_OF(parts) && !survey->mentions_device_link; i++)
        for (const char *at = text; (at = strcasestr(at, parts[i])); at++)
            survey->mentions_device_link |= at == text || !isalpha((unsigned char)at[-1]);
}

void survey_link(Survey *survey, const char *link, SourcePlace place, Certainty certainty)
{
    if (cuda_library_of_link(link))
        survey_need(survey, NEED_LINK, link, place, certainty);
    else if (str_equal(link, "cuda"))
        survey_need(survey, NEED_DRIVER_API, NULL, place, certainty);
}

static bool is_of_cuda(NeedKind kind, const char *what)
{
    if (kind == NEED_LINK)
        return cuda_library_of_link(what) || text_has_word("cuda cudart cudart_static cudadevrt", what);
    return cuda_library_of_header(what) || str_equal(what, "cuda.h") || str_starts(what, "cuda_runtime");
}

void survey_host_need(Survey *survey, NeedKind kind, const char *what, SourcePlace place, Certainty certainty)
{
    Arena *arena = survey->arena;
    Needs *needs = &survey->project->host.needs;
    certainty = certainty_weaker(certainty, survey->ceiling);
    if (certainty > NEED_LIKELY || needs->count == HOST_NEED_LIMIT || !is_of_cuda(kind, what))
        return;
    VEC_EACH (need, *needs)
        if (need->kind == kind && str_equal(need->what, what) && need->certainty <= certainty)
            return;
    place.file = str_copy(arena, place.file ? place.file : PLACE_OF_COMMAND);
    VEC_PUSH(arena, needs, (Need){kind, str_copy(arena, what), place, certainty});
}

void survey_standard(Survey *survey, const char *year, SourcePlace place, Certainty certainty)
{
    if (text_has_word("03 11 14 17 20 23 26", year) && strlen(year) == 2)
        survey_need(survey, NEED_STANDARD, (const char[]){'c', '+', '+', year[0], year[1], '\0'}, place, certainty);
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

bool survey_file(Survey *survey, const char *folder, const char *name, bool lies_aside)
{
    survey->met_limit |= survey->files.count == LISTED_FILE_LIMIT;
    if (!name_is_code(name) || survey->files.count == LISTED_FILE_LIMIT)
        return false;
    /* A template such as nccl.h.in stands for the header that is made from it. */
    name = str_ends(name, ".in") ? str_slice(survey->arena, name, strlen(name) - strlen(".in")) : name;
    const size_t namesake = (size_t)json_integer_value(json_object_get(survey->files_by_name, name));
    VEC_PUSH(survey->arena, &survey->files,
             (CodeFile){path_join(survey->arena, folder, name), NEED_NOT, NEED_NOT, lies_aside, namesake});
    json_t *number = json_integer((json_int_t)survey->files.count);
    json_object_set_nocheck(survey->files_by_name, name, number);
    json_object_set_new_nocheck(survey->files_by_name, survey->files.items[survey->files.count - 1].path, number);
    return true;
}

void survey_source(Survey *survey, const char *folder, const char *word, Certainty certainty)
{
    const char *path = name_is_source(word) && *word != '-' ? scan_resolve(survey->arena, folder, word) : NULL;
    if (path && certainty < NEED_NOT)
        VEC_PUSH(survey->arena, &survey->named, (NamedFile){path, certainty});
}
