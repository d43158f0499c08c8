/* The needs in a makefile, which source/make.c has expanded. */
#include "project/needs/collector.h"

#include <string.h>

/* What Automake builds depends on what configure finds. */
static Certainty if_configured(const Collector *collector, Certainty certainty)
{
    return certainty_weaker(certainty, collector->project->system == BUILD_AUTOTOOLS ? NEED_OPTIONAL : NEED_CERTAIN);
}

void collect_make_command(Collector *collector, const ShellCommand *command, SourcePlace place, Certainty certainty)
{
    certainty = if_configured(collector, certainty);
    if (str_ends(command->words.items[0], GPU_BY_QUERY) &&
        strstr(strlist_join(collector->arena, command->words, " "), "compute_cap"))
        collect_need(collector, NEED_GPU, GPU_BY_QUERY, place, certainty_weaker(certainty, NEED_LIKELY));
    else if (collect_compile(collector, (CompileCommand){command->folder, command->words}, place, certainty))
        collector->project->habits.runs_nvcc = true;
}

static bool mentions(const Makefile *makefile, const char *name)
{
    for (const Variable *variable = makefile->variables.first; variable; variable = variable->next)
        if (text_has_word(buf_text(&variable->value), name))
            return true;
    VEC_EACH (rule, makefile->rules)
        VEC_EACH (line, (*rule)->recipe)
            if (text_has_word(line->text, name))
                return true;
    return false;
}

/* True for CUDA_HOME ?= /usr/local/cuda, and for a variable that is used but never set. False for CUDA_HOME := $(dir
 * $(shell which nvcc))/.. */
static bool takes_from_environment(const Makefile *makefile, const char *name)
{
    const Variable *variable = variable_find(&makefile->variables, name);
    if (!variable)
        return mentions(makefile, name);
    return variable->is_default && variable->referenced && !strchr(buf_text(&variable->value), '$');
}

static void find_toolkit_home(const Makefile *makefile, ProjectHome *home)
{
    Arena *arena = makefile->scan->collector->arena;
    StrList names = STRLIST(makefile->arena, "CUDA_HOME", "CUDA_PATH", "CUDA_ROOT");
    for (const Variable *variable = makefile->variables.first; variable; variable = variable->next)
        if (variable->is_default && name_is_toolkit_home(makefile->arena, variable->name))
            strlist_push(makefile->arena, &names, variable->name);
    VEC_EACH (name, names) {
        if (home->variable || !takes_from_environment(makefile, *name))
            continue;
        const Variable *variable = variable_find(&makefile->variables, *name);
        const char *fallback = variable ? buf_text(&variable->value) : "";
        home->variable = str_copy(arena, *name);
        home->fallback = *fallback == '/' && text_is_known(fallback) ? str_copy(arena, fallback) : NULL;
    }
}

void collect_makefile(Collector *collector, const Makefile *makefile, Certainty of_folder)
{
    static const char *const extensions[] = {"cu", "cpp", "cc", "c"};
    for (Certainty of_goal = NEED_CERTAIN; of_goal < NEED_NOT; of_goal++) {
        const Certainty certainty = if_configured(collector, certainty_weaker(of_folder, of_goal));
        VEC_EACH (name, makefile->wanted[of_goal]) {
            collect_source(collector, makefile->folder, *name, certainty);
            /* Make's own rules, and suffix rules, build x.o from a file that no rule names. */
            for (size_t i = 0; str_ends(*name, ".o") && i < COUNT_OF(extensions); i++)
                collect_source(collector, makefile->folder,
                               str_format(makefile->arena, "%.*s%s", (int)strlen(*name) - 1, *name, extensions[i]),
                               certainty);
        }
    }
    find_toolkit_home(makefile, &collector->project->home);
    collector->project->habits.reads_mpi_home |= takes_from_environment(makefile, "MPI_HOME");
}
