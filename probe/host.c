/* The host compiler that nvcc really runs, the toolkit's verdict on it, and the others that are installed. */
#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/manifest.h"
#include "probe/canary/running.h"

static const char *ccbin_in(Arena *arena, const char *flags)
{
    const StrList words = text_shell_split(arena, flags);
    StrList values = option_values(arena, words, "--compiler-bindir");
    strlist_extend(arena, &values, option_values(arena, words, "-ccbin"));
    return values.count ? values.items[values.count - 1] : NULL;
}

/* The compiler that nvcc was told to use, by its order of precedence. `*chosen_by` gets the option or variable. */
static const char *named_compiler(const Probe *probe, const char **chosen_by)
{
    Arena *arena = probe->arena;
    const bool reads_variable = nvcc_reads_ccbin_variable(probe->facts.nvcc.version);
    const char *option = probe->stack.ccbin ? "--ccbin" : "CUDAHOSTCXX";
    const char *const choices[][2] = {
        {"NVCC_APPEND_FLAGS", ccbin_in(arena, env_get(probe->env, "NVCC_APPEND_FLAGS"))},
        {probe->facts.torch.chose_compiler ? "CC" : option, probe->facts.nvcc.ccbin},
        {"NVCC_PREPEND_FLAGS", ccbin_in(arena, env_get(probe->env, "NVCC_PREPEND_FLAGS"))},
        {"NVCC_CCBIN", reads_variable ? env_get(probe->env, "NVCC_CCBIN") : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!str_is_empty(choices[i][1])) {
            *chosen_by = choices[i][0];
            return path_is_folder(choices[i][1]) ? path_join(arena, choices[i][1], "gcc") : choices[i][1];
        }
    }
    return NULL;
}

const char *module_behind_compiler(Arena *arena, Env env, const char *compiler)
{
    const char *folder = path_parent(arena, compiler);
    if (!compiler || str_equal(folder, "/usr/bin") || str_equal(folder, "/bin"))
        return NULL;
    const StrList modules = env_list(arena, env, "LOADEDMODULES"), files = env_list(arena, env, "_LMFILES_");
    for (size_t i = 0; i < modules.count; i++) {
        const char *text = i < files.count ? file_text(arena, files.items[i]) : NULL;
        const char *prefix = path_parent(arena, folder);
        if (str_contains(text, str_equal(prefix, "/") ? folder : prefix) ||
            str_capture(arena, str_lower(arena, modules.items[i]), "(^|/)(gcc|gnu|llvm|clang|aocc|intel|nvhpc|prgenv)"))
            return str_format(arena, "the module %s", modules.items[i]);
    }
    return NULL;
}

static StrList acceptance_command(Probe *probe, const char *compiler)
{
    Arena *arena = probe->arena;
    return STRLIST(arena, compiler, "-E", "-P", "-x", "c++", "-D__CUDACC__",
                   "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                   path_join(arena, probe->facts.headers.crt, "crt/host_config.h"));
}

void probe_ask_acceptance(Probe *probe, Compiler *compiler)
{
    if (!probe->facts.headers.crt || !run_passed(compiler->run))
        return;
    compiler->acceptance_run = probe_ask(probe, acceptance_command(probe, compiler->path));
    if (run_passed(compiler->acceptance_run))
        compiler->accepted = ANSWER_YES;
    else if (str_contains(compiler->acceptance_run->output, "unsupported"))
        compiler->accepted = ANSWER_NO;
}

static void read_limits(Arena *arena, const char *folder, HostFacts *host)
{
    const char *config = file_text(arena, path_join(arena, folder, "crt/host_config.h"));
    host->newest_gcc = version_parse(str_after(config, "#if __GNUC__ > ")).major;
    /* The header has an earlier limit on clang too, which is for __HORIZON__ alone. */
    const char *for_clang = str_after(config, "#if defined(__clang__)");
    const Version rejected = version_parse(str_after(for_clang, "__clang_major__ >= "));
    host->newest_clang = version_is_known(rejected) ? rejected.major - 1 : 0;
}

/* nvcc compiles with gcc and links with g++, and the second is what users and -ccbin should name. */
static const char *cxx_driver_beside(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *cxx = str_contains(name, "++")    ? name
                      : str_contains(name, "gcc") ? str_replace(arena, name, "gcc", "g++")
                                                  : str_replace(arena, name, "clang", "clang++");
    const char *sibling = path_join(arena, path_parent(arena, path), cxx);
    return path_is_program(sibling) ? sibling : path;
}

/* Leaves the compiler unknown when nvcc fails before it can say which one it would run. */
static void identify_host_compiler(Probe *probe, HostFacts *host)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const Dryrun *dryrun = &nvcc->dryrun;
    const char *command = named_compiler(probe, &host->chosen_by), *search_path = env_get(probe->env, "PATH");
    /* A dry run that passed only with another compiler, or without the flags that hold -ccbin, does not show the user's
     * compiler. */
    if (dryrun->commands.count && !nvcc->needs_other_compiler && (run_passed(nvcc->run) || !command)) {
        const StrList first = dryrun->commands.items[0], last = dryrun->commands.items[dryrun->commands.count - 1];
        if (env_get(dryrun->variables, "PATH"))
            search_path = env_get(dryrun->variables, "PATH");
        /* A lost profile would have put the toolkit's folder first, and with it Debian's choice of compiler. */
        if ((!probe->facts.profile.text || profile_has_flaw(&probe->facts.profile.parsed, FLAW_CARRIAGE_RETURN)) &&
            nvcc->here)
            search_path = str_format(arena, "%s:%s", nvcc->here, search_path ? search_path : "");
        command = first.items[0];
        host->missing_linker = path_which(arena, last.items[0], search_path) ? NULL : last.items[0];
        host->check_disabled = option_values(arena, first, "-D__NV_NO_HOST_COMPILER_CHECK").count > 0;
    }
    if (command || nvcc->needs_other_compiler)
        host->compiler = probe_compiler(probe, STRLIST(arena, command ? command : "gcc"), LANGUAGE_CXX, search_path);
}

/* The first g++ on PATH outside a fix folder. A folder with gcc and no g++ gives its gcc. */
static void identify_loaded_compiler(Probe *probe, HostFacts *host)
{
    Arena *arena = probe->arena;
    const StrList folders = env_list(arena, probe->env, "PATH"), names = STRLIST(arena, "g++", "gcc");
    const char *cxx = NULL;
    VEC_EACH (folder, folders)
        VEC_EACH (name, names)
            if (!cxx && path_is_program(path_join(arena, *folder, *name)) &&
                !fix_folder_of(arena, path_join(arena, *folder, "nvcc")))
                cxx = path_join(arena, *folder, *name);
    const char *module = module_behind_compiler(arena, probe->env, cxx);
    if (!module || path_same_file(cxx, host->compiler.path))
        return;
    host->loaded_by = module;
    host->loaded = probe_compiler(probe, STRLIST(arena, cxx), LANGUAGE_CXX, NULL);
    probe_ask_acceptance(probe, &host->loaded);
}

void probe_host(Probe *probe)
{
    Arena *arena = probe->arena;
    HostFacts *host = &probe->facts.host;
    const char *user_path = env_get(probe->env, "PATH");
    if (!probe_need(probe, STEP_NVCC)->nvcc.place.path)
        return;
    identify_host_compiler(probe, host);
    probe_headers(probe);
    read_limits(arena, probe->facts.headers.crt, host);
    probe_ask_acceptance(probe, &host->compiler);
    if (!host->chosen_by)
        host->chosen_by = module_behind_compiler(arena, probe->env, host->compiler.path);
    if (host->compiler.run && !run_passed(host->compiler.run) && !host->chosen_by) {
        host->on_path = probe_compiler(probe, STRLIST(arena, "gcc"), LANGUAGE_CXX, user_path);
        probe_ask_acceptance(probe, &host->on_path);
    }
    const StrList for_cmake = text_shell_split(arena, env_get(probe->env, "CUDAHOSTCXX"));
    if (for_cmake.count && !probe->facts.nvcc.ccbin) {
        const char *whole = env_get(probe->env, "CUDAHOSTCXX");
        host->for_cmake =
            probe_compiler(probe, path_is_program(whole) ? STRLIST(arena, whole) : for_cmake, LANGUAGE_CXX, user_path);
        probe_ask_acceptance(probe, &host->for_cmake);
    }
    if (!run_passed(host->compiler.run))
        return;
    host->compiler.path = cxx_driver_beside(arena, host->compiler.path);
    identify_loaded_compiler(probe, host);
}

/* gcc before clang, since CUDA's libraries are built with it. */
static int preference(const Compiler *compiler)
{
    return compiler->vendor == VENDOR_GCC ? 2 : compiler->vendor == VENDOR_CLANG ? 1 : 0;
}

/* By vendor, then the newest. Within one major version the system's compiler wins, since it fits the system's
 * libraries. */
static bool is_better(const Compiler *a, const Compiler *b)
{
    if (a->vendor == b->vendor && a->version.major == b->version.major &&
        str_starts(a->path, "/usr/") != str_starts(b->path, "/usr/"))
        return str_starts(a->path, "/usr/");
    return preference(a) != preference(b) ? preference(a) > preference(b) : version_compare(a->version, b->version) > 0;
}

/* A command with which nvcc failed in a header or for a standard, though the toolkit accepts its compiler. */
static const Run *header_clash(const Probe *probe)
{
    const Facts *facts = &probe->facts;
    if (facts->host.compiler.accepted != ANSWER_YES || facts->headers.glibc_clashes.count)
        return NULL;
    VEC_EACH (canary, probe->started) {
        const Run *run = (*canary)->result.failure;
        if ((*canary)->kind->suspects_compiler && run && str_equal(run->argv.items[0], facts->nvcc.place.path) &&
            (str_contains(run->output, "): error") || (*canary)->result.id == CANARY_STANDARD))
            return run;
    }
    return NULL;
}

/* An accepted compiler may have the same clash, so the failed command is run again with each before one is advised. */
static void try_other_compilers(Probe *probe, HostFacts *host)
{
    enum { MOST_TRIED = 3 };
    const Run *clash = header_clash(probe);
    const Compiler *failed = &host->compiler;
    int tried = 0;
    VEC_EACH (other, host->others) {
        const bool is_alike = compilers_are_alike(other, failed) || compilers_are_alike(other, &host->compiler);
        if (!clash || other->accepted != ANSWER_YES || is_alike || tried++ >= MOST_TRIED)
            continue;
        StrList argv = strlist_copy(probe->arena, clash->argv);
        STRLIST_ADD(probe->arena, &argv, "-ccbin", other->path);
        other->gets_past = run_passed(probe_run_command(probe, argv)) ? ANSWER_YES : ANSWER_NO;
        if (other->gets_past == ANSWER_YES)
            return;
        failed = other;
    }
}

void probe_other_compilers(Probe *probe)
{
    Arena *arena = probe->arena;
    HostFacts *host = &probe->facts.host;
    const Facts *facts = probe_need(probe, STEP_HOST);
    const StrList paths = facts->nvcc.here ? compilers_installed(arena, probe->env, facts->nvcc.root) : (StrList){0};
    VEC_EACH (path, paths) {
        if (path_same_file(*path, host->compiler.path) && run_passed(facts->nvcc.run))
            continue;
        Compiler compiler = probe_compiler(probe, STRLIST(arena, *path), LANGUAGE_CXX, NULL);
        if (compiler.vendor == VENDOR_UNKNOWN)
            continue;
        probe_ask_acceptance(probe, &compiler);
        VEC_PUSH(arena, &host->others, compiler);
        Compiler *sorted = host->others.items;
        for (size_t i = host->others.count - 1; i > 0 && is_better(&compiler, &sorted[i - 1]); i--) {
            sorted[i] = sorted[i - 1];
            sorted[i - 1] = compiler;
        }
    }
    try_other_compilers(probe, host);
}
