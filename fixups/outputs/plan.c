#include "fixups/outputs/plan.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

bool plan_accepts_path(const char *path, Error *error)
{
    return !path || (path_is_plain(path) && !strchr(path, '!')) ||
           error_set(error, ERROR_INPUT,
                     "refusing the path '%s': nvcc's profile and build tools cannot carry one with !, " PATH_NOT_PLAIN,
                     path);
}

bool plan_accepts_toolkit(const Observation *toolkit, Error *error)
{
    const Facts *facts = &toolkit->facts;
    const char *const paths[] = {facts->nvcc.here,
                                 facts->profile.path,
                                 facts->headers.own,
                                 facts->libraries.own,
                                 facts->libraries.own_libdevice,
                                 toolkit->stack.ccbin,
                                 facts->tools[TOOL_CICC].own_copy};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (!plan_accepts_path(paths[i], error))
            return false;
    return true;
}

Fragments fix_set_fragments(const FixSet *set)
{
    Fragments fragments = {0};
    VEC_EACH (fragment, set->site_fragments)
        VEC_PUSH(set->arena, &fragments, *fragment);
    VEC_EACH (fix, set->fixes)
        if (fix->fragment.name)
            VEC_PUSH(set->arena, &fragments, fix->fragment);
    fragments_sort(&fragments);
    return fragments;
}

static const char *overlay_profile(const FixSet *set, bool makes_lib64)
{
    static const char *const predefined[] = {"_TARGET_DIR_", "_TARGET_SIZE_", "CUDA_ROOT"};
    Arena *arena = set->arena;
    const NvccFacts *nvcc = &set->toolkit->facts.nvcc;
    const Fragments fragments = fix_set_fragments(set);
    Buf text = {.arena = arena};
    buf_add(&text,
            "# Written by cucanary fix: the toolkit's profile as it reads from its own folder, then the fragments.\n");
    if (set->extras.is_a_module)
        buf_add(&text, "CUCANARY_FOLDER = $(_HERE_)/..\nCUCANARY_PATH = $(PATH)\n");
    /* CMake takes the toolkit's root from the first TOP, and nvcc uses the last. */
    if (makes_lib64 || !env_get(nvcc->dryrun.variables, "TOP"))
        buf_format(&text, "TOP = %s\n", toolkit_is_system_wide(nvcc) ? nvcc->root : FOLDER_MARK);
    buf_format(&text, "_HERE_ = %s\n_THERE_ = %s\n", nvcc->here, nvcc->here);
    for (size_t i = 0; i < COUNT_OF(predefined); i++)
        if (env_get(nvcc->dryrun.variables, predefined[i]))
            buf_format(&text, "%s = %s\n", predefined[i], env_get(nvcc->dryrun.variables, predefined[i]));
    buf_format(&text, "%s\nCUCANARY_FILES = " FOLDER_MARK "/" FRAGMENT_FILES "\n%s",
               set->profile_text ? set->profile_text : "", fragments_merge(arena, fragments));
    if (makes_lib64)
        buf_add(&text, "# The names that -l needs for shared libraries.\nLIBRARIES =+ $(_SPACE_) \"-L" FOLDER_MARK
                       "/" LINK_NAMES "\"\n");
    return set->extras.is_a_module ? str_replace(arena, buf_text(&text), FOLDER_MARK, "$(CUCANARY_FOLDER)")
                                   : buf_text(&text);
}

/* The line with the overlay in place of the program that it starts, or NULL if it starts none. */
static const char *redirected_line(Arena *arena, const char *line, const char *program)
{
    const char *start = line + strspn(line, " \t"), *end = NULL;
    start += str_starts(start, "exec ") ? strlen("exec ") : 0;
    for (const char *at = start; (at = str_after(at, program)) && !end;)
        end = *at == ' ' ? at : *at && strchr("\"'", *at) && at[1] == ' ' ? at + 1 : NULL;
    if (!end || !strchr("/$\"'", *start) || !str_contains(end, "$@"))
        return NULL;
    return str_format(arena, "%.*s'" FOLDER_MARK "/real/nvcc'%s", (int)(start - line), line, end);
}

/* A site's wrapper may add flags or variables. A copy that starts the overlay instead keeps them. */
static const char *redirected_wrapper(Arena *arena, const Observation *toolkit)
{
    enum { LONGEST = 64 << 10 };
    const NvccFacts *nvcc = &toolkit->facts.nvcc;
    const char *script = file_size(nvcc->place.path) < LONGEST ? file_text(arena, nvcc->place.path) : NULL;
    if (!str_starts(script, "#!"))
        return NULL;
    const StrList lines = str_fields(arena, script, '\n');
    bool redirected = false;
    VEC_EACH (line, lines) {
        const char *changed = redirected_line(arena, *line, str_format(arena, "/%s", path_name(nvcc->program)));
        redirected |= changed != NULL;
        *line = changed ? changed : *line;
    }
    script = strlist_join(arena, lines, "\n");
    /* A copy cannot find other files by its own path. */
    return redirected && !str_capture(arena, script, "\\$\\{?(0|BASH_SOURCE)") ? script : NULL;
}

bool plan_bypasses_wrapper(Arena *arena, const Observation *toolkit)
{
    const NvccFacts *nvcc = &toolkit->facts.nvcc;
    return nvcc->place.cache ||
           (nvcc->here && !path_same_file(nvcc->place.path, nvcc->program) && !redirected_wrapper(arena, toolkit));
}

static const char *chosen_compiler(const FixSet *set)
{
    const char *ccbin = set->toolkit->stack.ccbin ? set->toolkit->stack.ccbin : set->extras.ccbin;
    VEC_EACH (fix, set->fixes)
        ccbin = fix->ccbin ? fix->ccbin : ccbin;
    return ccbin;
}

static const char *added_flags(const FixSet *set)
{
    Buf flags = {.arena = set->arena};
    VEC_EACH (fix, set->fixes)
        if (fix->nvcc_flag)
            buf_format(&flags, " %s", fix->nvcc_flag);
    return buf_text(&flags);
}

/* Returns the word that the folder's nvcc gives to -ccbin. A module decides at each call, since a compiler may be
 * loaded after it. */
static const char *add_compiler_choice(const FixSet *set, Entries *entries)
{
    Arena *arena = set->arena;
    const Facts *facts = &set->toolkit->facts;
    const Stack *stack = &set->toolkit->stack;
    const char *proven = chosen_compiler(set);
    if (!set->extras.is_a_module || !proven)
        return "$ccbin";
    /* --ccbin was proven in the place of the compiler that a dependency gives. */
    const char *overruled =
        stack->ccbin && stack->modules.count ? path_parent(arena, env_which(arena, stack->env, "g++")) : NULL;
    const StrList values = STRLIST(
        arena, "PROVEN", proven, "OVERRULED", overruled && path_is_plain(overruled) ? overruled : "", "CONFIG",
        str_format(arena, "%s/crt/host_config.h", facts->headers.crt ? facts->headers.crt : FOLDER_MARK "/include"),
        "VERSION", version_text(arena, facts->nvcc.version));
    VEC_PUSH(
        arena, entries,
        {FOLDER_HOST_COMPILER, template_fill(arena, "fixups/templates/host-compiler.sh", values), .executable = true});
    return "$(\"$folder/" FOLDER_HOST_COMPILER "\" --which \"$@\")";
}

static void add_overlay(const FixSet *set, bool makes_lib64, Entries *entries)
{
    const Observation *toolkit = set->toolkit;
    Arena *arena = set->arena;
    const Facts *facts = &toolkit->facts;
    const char *ccbin = chosen_compiler(set), *wrapper = redirected_wrapper(arena, toolkit);
    /* A module tree may be copied to another path. */
    const bool may_move = set->extras.is_a_module;
    if (wrapper && may_move)
        wrapper = str_replace(arena, wrapper, "'" FOLDER_MARK "/real/nvcc'", "\"${0%/*}/nvcc\"");
    /* --ccbin was proven on the command line, where it outranks these two variables. */
    const bool named = toolkit->stack.ccbin != NULL;
    const bool reads_variable = !named && nvcc_reads_ccbin_variable(facts->nvcc.version);
    const StrList values = STRLIST(
        arena, "FOLDER", FOLDER_MARK, "CCBIN", ccbin ? ccbin : "", "VERSION", version_text(arena, facts->nvcc.version),
        "PROFILE", facts->profile.path, "PROGRAM", wrapper ? "site-wrapper" : "nvcc", "FLAG_VARIABLES",
        named ? "${NVCC_APPEND_FLAGS-}" : "${NVCC_PREPEND_FLAGS-} ${NVCC_APPEND_FLAGS-}", "OR_WHERE_IT_IS",
        may_move ? "\n[ ! -d \"${0%/bin/nvcc}/real\" ] || folder=${0%/bin/nvcc}" : "", "CHOSEN",
        add_compiler_choice(set, entries), "FLAGS", added_flags(set), "CCBIN_VARIABLE",
        reads_variable ? "${NVCC_CCBIN-}" : "");
    VEC_PUSH(arena, entries,
             {"bin/nvcc", template_fill(arena, "fixups/templates/nvcc.sh", values), .executable = true});
    if (wrapper)
        VEC_PUSH(arena, entries, {"real/site-wrapper", wrapper, .executable = true});
    VEC_PUSH(arena, entries, {"real/nvcc.profile", overlay_profile(set, makes_lib64)});
    VEC_PUSH(arena, entries, {"real/original.profile", facts->profile.text ? facts->profile.text : ""});
    entries_add_link(arena, entries, "real/nvcc", facts->nvcc.program);
    entries_add_link(arena, entries, "real/crt", path_join(arena, facts->nvcc.here, "crt"));
    entries_add_link(arena, entries, "real/__nvcc_device_query",
                     path_join(arena, facts->nvcc.here, "__nvcc_device_query"));
}

/* The value for CUDAHOSTCXX, or NULL. Without it, CMake's old FindCUDA would give nvcc cc. A module needs none while
 * g++ will do. */
static const char *compiler_for_cmake(const FixSet *set)
{
    const char *ccbin = chosen_compiler(set);
    if (!ccbin || !set->extras.is_a_module)
        return ccbin;
    const Env env = set->toolkit->stack.env;
    const bool gxx_will_do = !env_get(env, "CUDAHOSTCXX") && path_same_file(ccbin, env_which(set->arena, env, "g++"));
    return gxx_will_do ? NULL : FOLDER_MARK "/" FOLDER_HOST_COMPILER;
}

static void add_base_edits(const FixSet *set, bool makes_lib64, EnvEdits *edits)
{
    const Observation *toolkit = set->toolkit;
    Arena *arena = set->arena;
    const char *ccbin = compiler_for_cmake(set);
    VEC_PUSH(arena, edits, {EDIT_PREPEND, "PATH", FOLDER_MARK "/bin"});
    VEC_PUSH(arena, edits, {EDIT_SET, "CUDA_HOME", FOLDER_MARK});
    VEC_PUSH(arena, edits, {EDIT_SET, "CUDA_PATH", FOLDER_MARK});
    VEC_PUSH(arena, edits, {EDIT_SET, "CUDA_ROOT", FOLDER_MARK});
    VEC_PUSH(arena, edits, {EDIT_SET, "CUDACXX", FOLDER_MARK "/bin/nvcc"});
    /* CMake's old FindCUDA would follow TOP back to the unfixed nvcc. */
    VEC_PUSH(arena, edits, {EDIT_SET, "CUDA_NVCC_EXECUTABLE", FOLDER_MARK "/bin/nvcc"});
    if (env_get(toolkit->stack.env, "CUDAToolkit_ROOT"))
        VEC_PUSH(arena, edits, {EDIT_SET, "CUDAToolkit_ROOT", FOLDER_MARK});
    if (ccbin && (toolkit->stack.ccbin || !env_get(toolkit->stack.env, "CUDAHOSTCXX")))
        VEC_PUSH(arena, edits, {EDIT_SET, "CUDAHOSTCXX", ccbin});
    if (makes_lib64)
        VEC_PUSH(arena, edits, {EDIT_PREPEND, "LD_LIBRARY_PATH", toolkit->facts.libraries.own});
}

static void add_scripts(Arena *arena, const char *folder, FolderPlan *plan)
{
    VEC_PUSH(arena, &plan->entries, {"env.sh", edits_as_sh(arena, plan->edits)});
    VEC_PUSH(arena, &plan->entries,
             {"env.csh", edits_as_csh(arena, plan->edits, path_join(arena, folder, FOLDER_ENV_VALUE))});
    VEC_PUSH(arena, &plan->entries,
             {FOLDER_ENV_VALUE, str_format(arena,
                                           "# For env.csh: prints a variable as env.sh leaves it.\n"
                                           ". '%s/env.sh'\ncommand -p printenv \"$1\" || true\n",
                                           folder)});
}

/* `rsync -C` drops a name that ends in .so. In a module tree, a fix's link to one library leads to its folder. */
static Entry fit_for_copying(Arena *arena, const Fix *fix, const Entry *entry)
{
    const char *folder = path_parent(arena, entry->path);
    size_t neighbours = 0;
    VEC_EACH (other, fix->entries)
        neighbours += other != entry && path_is_inside(other->path, folder);
    if (neighbours || !entry->link || !path_is_inside(entry->path, FRAGMENT_FILES) || !str_ends(entry->path, ".so") ||
        !str_equal(path_name(entry->path), path_name(entry->link)))
        return *entry;
    return (Entry){folder, .link = path_parent(arena, entry->link)};
}

/* Of two entries with one path, the later wins. */
static Entries settle_entries(Arena *arena, Entries entries, const char *folder)
{
    Entries settled = {0};
    VEC_EACH (entry, entries) {
        bool superseded = false;
        for (const Entry *later = entry + 1; later < entries.items + entries.count; later++)
            superseded |= str_equal(later->path, entry->path);
        if (!superseded)
            VEC_PUSH(arena, &settled,
                     {entry->path, entry->text ? str_replace(arena, entry->text, FOLDER_MARK, folder) : NULL,
                      entry->link ? str_replace(arena, entry->link, FOLDER_MARK, folder) : NULL, entry->executable});
    }
    return settled;
}

FolderPlan plan_folder(const FixSet *set, const char *folder)
{
    Arena *arena = set->arena;
    FolderPlan plan = {.folder = folder};
    const bool has_toolkit = set->toolkit->facts.nvcc.here != NULL;
    bool makes_lib64 = false;
    if (has_toolkit) {
        plan_toolkit_links(arena, set->toolkit, &plan.entries, &makes_lib64);
        add_overlay(set, makes_lib64, &plan.entries);
    }
    VEC_EACH (entry, set->extras.entries)
        VEC_PUSH(arena, &plan.entries, *entry);
    VEC_EACH (edit, set->extras.edits)
        VEC_PUSH(arena, &plan.edits, *edit);
    plan_mpi_pkg_config(arena, &set->toolkit->facts.mpi, &plan.entries, &plan.edits);
    if (!set->extras.joins_a_module)
        plan_build_variables(arena, set->toolkit, &plan.edits);
    if (!set->extras.is_a_module) {
        plan_mpi_home(arena, set->toolkit, &plan.edits);
        plan_mpi_for_meson(arena, &set->toolkit->facts.mpi, &plan.entries);
        plan_named_mpi(arena, set->toolkit, &plan.entries);
        plan_runner(arena, set->toolkit, &plan.entries);
        plan_made_mpi_home(arena, set->toolkit, &plan);
    }
    const char *family = NULL;
    VEC_EACH (fix, set->fixes)
        family = fix->family ? fix->family : family;
    if (family)
        plan_compiler_family(set, family, &plan);
    VEC_EACH (fix, set->fixes) {
        if (fix->fragment.name)
            VEC_PUSH(arena, &plan.entries, {path_join(arena, FRAGMENT_FOLDER, fix->fragment.name), fix->fragment.text});
        VEC_EACH (entry, fix->entries) {
            const Entry placed = set->extras.is_a_module ? fit_for_copying(arena, fix, entry) : *entry;
            VEC_PUSH(arena, &plan.entries, placed);
        }
        VEC_EACH (edit, fix->edits)
            VEC_PUSH(arena, &plan.edits, edit_without_secret(arena, *edit, set->toolkit->stack.env));
    }
    if (has_toolkit)
        add_base_edits(set, makes_lib64, &plan.edits);
    VEC_EACH (edit, plan.edits)
        edit->value = edit->value ? str_replace(arena, edit->value, FOLDER_MARK, folder) : NULL;
    add_scripts(arena, folder, &plan);
    plan.entries = settle_entries(arena, plan.entries, folder);
    return plan;
}

const char *plan_digest(const FixSet *set)
{
    const FolderPlan plan = plan_folder(set, "/folder");
    Buf all = {.arena = set->arena};
    VEC_EACH (entry, plan.entries)
        buf_format(&all, "%s\n%s\n", entry->path, entry->link ? entry->link : entry->text);
    return text_sha256(set->arena, buf_text(&all));
}

Stack plan_put_in_effect(Arena *arena, const FolderPlan *plan, Stack stack)
{
    stack.env = edits_apply(arena, stack.env, plan->edits);
    stack.nvcc = NULL;
    return stack;
}
