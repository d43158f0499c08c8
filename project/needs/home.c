/* Where a build takes the toolkit from: a variable that names its folder, or a fixed path. */
#include "project/needs/collector.h"

#include "base/path.h"

#include <string.h>

bool name_is_toolkit_home(Arena *arena, const char *name)
{
    return str_starts(name, "CUDA") &&
           str_capture(arena, name, "^CUDA_?(?:(?:TOOLKIT|INSTALL)_?)?(?:HOME|PATH|ROOT|DIR|ROOT_DIR|PREFIX)$");
}

void collect_nvcc_path(Collector *collector, const char *word, SourcePlace place)
{
    ProjectHome *home = &collector->project->home;
    if (home->fixed_nvcc || (*word != '/' && *word != *UNKNOWN))
        return;
    home->fixed_nvcc = str_copy(collector->arena, word);
    home->nvcc_place =
        (SourcePlace){str_copy(collector->arena, place.file ? place.file : PLACE_OF_COMMAND), place.line};
}

static bool leads_to(Arena *arena, const char *folder, const char *nvcc)
{
    return !str_is_empty(folder) && str_equal(str_format(arena, "%s/bin/nvcc", folder), nvcc);
}

void finish_toolkit_home(Collector *collector)
{
    Arena *arena = collector->arena;
    Project *project = collector->project;
    ProjectHome *home = &project->home;
    const char *nvcc = home->fixed_nvcc;
    /* With CUDA_PATH exported, $(CUDA_PATH)/bin/nvcc has expanded to what looks like a fixed path. */
    VEC_EACH (entry, collector->env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (project->system == BUILD_MAKE && name_is_toolkit_home(arena, name) && !home->gives_nvcc &&
            (!home->variable || str_equal(home->variable, name)) && leads_to(arena, str_after(*entry, "="), nvcc)) {
            home->variable = name;
            home->gives_nvcc = true;
        }
    }
    home->gives_nvcc |= home->variable && (leads_to(arena, home->fallback, nvcc) || leads_to(arena, UNKNOWN, nvcc));
    home->fixed_nvcc = home->gives_nvcc || !text_is_known(nvcc) ? NULL : nvcc;
    project->habits.reads_cuda_home = home->variable != NULL;
}
