/* The needs in the options of ./configure. It may go on without what it does not find, so none is certain. */
#include "project/needs/collector.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/cuda_libraries.h"
#include "project/source/gencode.h"

#include <string.h>

static const SourcePlace place = {PLACE_OF_COMMAND};

/* Not PREFIX/lib, which only some configure scripts search. */
static void add_prefix(Collector *collector, const char *prefix)
{
    Arena *arena = collector->arena;
    strlist_push_new(arena, &collector->project->include_folders, path_join(arena, prefix, "include"));
    strlist_push_new(arena, &collector->project->library_folders, path_join(arena, prefix, "lib64"));
    strlist_push_new(arena, &collector->project->library_folders, path_join(arena, prefix, "lib64/stubs"));
}

/* configure looks for CUDA with the C compiler. */
static void want_cuda(Collector *collector, const char *value)
{
    HostCompilerUse *host = &collector->project->host;
    host->is_used = true;
    host->guesses_includes = host->guesses_libraries = value && !text_is_known(value);
    collect_host_need(collector, NEED_HEADER, "cuda_runtime_api.h", place, NEED_LIKELY);
    collect_host_need(collector, NEED_LINK, "cudart", place, NEED_LIKELY);
}

static void want_architectures(Collector *collector, const char *value)
{
    Arena *arena = collector->arena;
    ArchRequest request = {.named = gencode_in_flags(arena, text_shell_split(arena, value))};
    if (request.named.count || arch_parse(arena, value, &request, NULL))
        collect_archs(collector, request.named, place, NEED_LIKELY);
}

static void read_option(Collector *collector, const char *name, const char *value)
{
    const CudaLibrary *library = cuda_library_named(name);
    const bool is_cuda = str_equal(name, "cuda");
    if ((is_cuda || library) && str_starts(value, "/") && text_is_known(value))
        add_prefix(collector, value);
    if (is_cuda)
        want_cuda(collector, value);
    else if (library)
        collect_need(collector, NEED_HEADER, library->header, place, NEED_LIKELY);
    else if (str_equal(name, "mpi") && !str_starts(value, "/"))
        collect_need(collector, NEED_MPI, NULL, place, NEED_LIKELY);
    else if (value && str_capture(collector->arena, name, "^(?:cuda|nvcc)-(?:arch|gencode|sm)"))
        want_architectures(collector, value);
}

void collect_configure(Collector *collector)
{
    Arena *arena = collector->arena;
    Project *project = collector->project;
    VEC_EACH (option, project->command.configure_options) {
        const char *name = str_capture(arena, *option, "^--(?:with|enable)-([^=]+)"), *value = str_after(*option, "=");
        if (name && !str_equal(value, "no"))
            read_option(collector, name, value);
        else if (str_capture(arena, *option, "^(?:C|CPP|CXX|LD)FLAGS="))
            collect_flags(collector, text_shell_split(arena, value), project->folder, place, NEED_LIKELY, false);
    }
    if (project->command.configure_options.count && !project->include_folders.count)
        add_prefix(collector, "/usr/local/cuda");
}
