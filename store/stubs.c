#include "store/stubs.h"

#include "base/file.h"
#include "base/path.h"
#include "run/process.h"

#include <sys/stat.h>
#include <unistd.h>

enum { COMPILING_SECONDS = 120 };

typedef struct {
    const char *header, *all_headers, *library;
    const char *function;     /* how its functions' names start */
    const char *suffixes;     /* of the variants that the header's macros make */
    int error_without_driver; /* what each function returns */
} Stub;

static const Stub stubs[] = {
    {"cuda.h", "cuda{,GL,EGL,VDPAU,Profiler}.h", "libcuda.so", "cu[A-Z]*", "_ptds _ptsz", 34},
    {"nvml.h", "nvml.h", "libnvidia-ml.so", "nvml[A-Z]*", "", 9},
};

/* Every word of the header that looks like one of its functions. A symbol too many does no harm. */
static StrList functions_of(Arena *arena, const Stub *stub, const char *header)
{
    const StrList lines = str_split(arena, header, "\r\n"), suffixes = str_split(arena, stub->suffixes, " ");
    StrList names = {0};
    VEC_EACH (line, lines) {
        const StrList words = str_split(arena, *line, " \t(),;*");
        VEC_EACH (word, words) {
            if (!str_fits(*word, stub->function) || !str_capture(arena, *word, "^\\w+$") || str_ends(*word, "_t"))
                continue;
            strlist_push_new(arena, &names, *word);
            VEC_EACH (suffix, suffixes)
                if (str_contains(*line, "__CUDA_API_PT"))
                    strlist_push_new(arena, &names, str_format(arena, "%s%s", *word, *suffix));
        }
    }
    return names;
}

static void compile(const Store *store, const Stub *stub, const char *header, const char *folder)
{
    Arena *arena = store->arena;
    const StrList names = functions_of(arena, stub, header);
    const char *source = path_join(arena, folder, "stub.c"), *library = path_join(arena, folder, stub->library);
    Buf text = {.arena = arena};
    VEC_EACH (name, names)
        buf_format(&text, "int %s(void) { return %d; }\n", *name, stub->error_without_driver);
    const Command command = {.argv = STRLIST(arena, env_which(arena, store->env, "gcc") ? "gcc" : "cc", "-shared",
                                             "-fPIC", "-nostdlib", str_format(arena, "-Wl,-soname,%s.1", stub->library),
                                             "-o", library, source),
                             .env = store->env,
                             .timeout = COMPILING_SECONDS};
    if (!folder_make(arena, folder, NULL) || !file_create(source, buf_text(&text), FILE_MODE_DATA, NULL) ||
        !run_passed(process_run(arena, &command)) || chmod(library, FILE_MODE_PROGRAM) != 0)
        unlink(library);
    unlink(source);
    rmdir(folder);
}

void stubs_add(const Store *store, const StoreEntry *entry)
{
    Arena *arena = store->arena;
    for (size_t i = 0; i < COUNT_OF(stubs) && entry->includes.count; i++) {
        const char *include = entry->includes.items[0];
        const StrList headers = path_glob(arena, include, stubs[i].all_headers);
        StrList texts = {0};
        VEC_EACH (header, headers)
            STRLIST_ADD(arena, &texts, file_text(arena, *header));
        if (path_is_file(path_join(arena, include, stubs[i].header)))
            compile(store, &stubs[i], strlist_join(arena, texts, "\n"),
                    path_join(arena, path_parent(arena, include), "lib/stubs"));
    }
}
