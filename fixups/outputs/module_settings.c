#include "fixups/outputs/module_settings.h"

#include "base/path.h"
#include "formats/secrets.h"

#include <string.h>

bool module_path_is_private(Arena *arena, Env shell, const char *path)
{
    StrList folders = STRLIST(arena, "/home", "/root", "/tmp", "/var/tmp", "/dev/shm", "/run/user");
    STRLIST_ADD(arena, &folders, env_get(shell, "HOME"));
    STRLIST_ADD(arena, &folders, env_get(shell, "TMPDIR"));
    VEC_EACH (folder, folders)
        if (path && **folder == '/' && strlen(*folder) > 1 && path_is_inside(path, path_absolute(arena, *folder)))
            return true;
    return false;
}

/* Each path leads through the fix folder. The toolkit's own folder may be on the user's list already, and unloading
 * could then not put the list back as it was. */
static void add_library_paths(Arena *arena, const Observation *toolkit, FolderExtras *extras)
{
    const LibraryFacts *libraries = &toolkit->facts.libraries;
    if (libraries->own_stubs) {
        entries_add_link(arena, &extras->entries, "stubs", libraries->own_stubs);
        VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "LIBRARY_PATH", FOLDER_MARK "/stubs"});
    }
    if (path_is_folder(path_join(arena, toolkit->facts.nvcc.root, "extras/CUPTI/lib64")))
        VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "LD_LIBRARY_PATH", FOLDER_MARK "/extras/CUPTI/lib64"});
    /* A folder that also holds a driver or the system's libraries would take their place in every program. */
    if (!libraries->own || path_glob(arena, libraries->own, "lib{cuda,c,stdc++}.so*").count)
        return;
    VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "LIBRARY_PATH", FOLDER_MARK "/lib64"});
    VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "LD_LIBRARY_PATH", FOLDER_MARK "/lib64"});
    VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "CMAKE_PREFIX_PATH", FOLDER_MARK});
}

static void add_sdk_folders(Arena *arena, StrList folders, StrList variables, FolderExtras *extras)
{
    VEC_EACH (folder, folders) {
        const char *link = str_format(arena, "sdk/%s-%td", path_name(*folder), folder - folders.items);
        entries_add_link(arena, &extras->entries, link, *folder);
        VEC_EACH (variable, variables)
            VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, *variable, path_join(arena, FOLDER_MARK, link)});
    }
}

/* Only CUDA's own files: conda keeps other packages' beside them. */
static void add_pkg_config(Arena *arena, const Observation *toolkit, FolderExtras *extras)
{
    const StrList files =
        path_glob(arena, toolkit->facts.nvcc.root, "{,lib/,lib64/}pkgconfig/{cu,npp,nv,accinj}*-[0-9]*.pc");
    VEC_EACH (file, files)
        entries_add_link(arena, &extras->entries, path_join(arena, "pkgconfig", path_name(*file)), *file);
    if (files.count)
        VEC_PUSH(arena, &extras->edits, {EDIT_PREPEND, "PKG_CONFIG_PATH", FOLDER_MARK "/pkgconfig"});
}

FolderExtras module_extras(Arena *arena, const Observation *toolkit, bool snippet)
{
    const Facts *facts = &toolkit->facts;
    const Compiler *compiler = &facts->host.compiler;
    FolderExtras extras = {.is_a_module = true, .joins_a_module = snippet};
    /* For those who load a compiler that the toolkit refuses. */
    if (compiler->accepted == ANSWER_YES && plan_accepts_path(compiler->path, NULL))
        extras.ccbin = compiler->path;
    if (snippet || !facts->nvcc.here)
        return extras;
    VEC_PUSH(arena, &extras.edits, {EDIT_SET, "CUDAToolkit_ROOT", FOLDER_MARK});
    /* The system's own folders are searched anyway, and naming them would put them ahead of other modules'. */
    if (toolkit_is_system_wide(&facts->nvcc))
        return extras;
    add_library_paths(arena, toolkit, &extras);
    add_sdk_folders(arena, facts->libraries.sdk_headers, STRLIST(arena, "CPATH"), &extras);
    add_sdk_folders(arena, facts->libraries.sdk_libraries, STRLIST(arena, "LIBRARY_PATH", "LD_LIBRARY_PATH"), &extras);
    add_pkg_config(arena, toolkit, &extras);
    /* For the profilers and debuggers that are scripts. A Python environment's bin holds much else. */
    if (facts->nvcc.layout == LAYOUT_NVIDIA || facts->nvcc.layout == LAYOUT_HPC_SDK) {
        entries_add_link(arena, &extras.entries, "toolkit", path_parent(arena, facts->nvcc.here));
        VEC_PUSH(arena, &extras.edits,
                 {EDIT_PREPEND, "PATH", path_join(arena, FOLDER_MARK "/toolkit", path_name(facts->nvcc.here))});
    }
    return extras;
}

static bool is_superseded(const EnvEdit *edit, EnvEdits edits)
{
    for (const EnvEdit *later = edit + 1; later < edits.items + edits.count; later++)
        if (str_equal(later->variable, edit->variable) &&
            (later->kind == EDIT_SET || later->kind == EDIT_UNSET ||
             (later->kind == edit->kind && str_equal(later->value, edit->value))))
            return true;
    return false;
}

/* A module system counts repeated edits, and could not take two of one variable back in the right order. */
static EnvEdits settled_edits(const FixSet *set, const FolderPlan *plan)
{
    Arena *arena = set->arena;
    const EnvEdits edits = edits_for_every_node(arena, plan->edits);
    EnvEdits settled = {0};
    VEC_EACH (edit, edits)
        if (edit->kind == EDIT_PREPEND && str_equal(edit->value, set->toolkit->facts.libraries.own))
            edit->value = path_join(arena, plan->folder, "lib64");
    VEC_EACH (edit, edits)
        if (!is_superseded(edit, edits))
            VEC_PUSH(arena, &settled, *edit);
    return settled;
}

/* The files without which the module refuses to load: its nvcc, and one link to a library, since `rsync -C` drops every
 * *.so. */
static StrList files_to_look_for(Arena *arena, const FolderPlan *plan)
{
    StrList files = STRLIST(arena, "bin/nvcc");
    VEC_EACH (entry, plan->entries)
        if (files.count == 1 && str_ends(entry->path, ".so") && path_exists(entry->link))
            strlist_push(arena, &files, entry->path);
    return files;
}

static void add_canaries(Arena *arena, const Observation *proof, CanaryStatus status, const char *heading,
                         StrList *help)
{
    StrList names = {0};
    VEC_EACH (canary, proof->canaries)
        if ((*canary)->status == status)
            strlist_push(arena, &names, (*canary)->name);
    if (names.count)
        strlist_push(arena, help, str_format(arena, "%s: %s", heading, strlist_join(arena, names, ", ")));
}

ModuleContent module_content(const Repair *repair, ModuleForm form, ModuleStamp stamp, const char *folder)
{
    const Observation *toolkit = repair->set.toolkit, *proof = repair->result->observation;
    Arena *arena = repair->set.arena;
    const Facts *facts = &proof->facts;
    const FolderPlan plan = plan_folder(&repair->set, folder);
    ModuleContent content = {form,
                             stamp,
                             .dependencies = toolkit->stack.modules,
                             .edits = settled_edits(&repair->set, &plan),
                             .folder = folder,
                             .needed_files = files_to_look_for(arena, &plan)};
    content.description =
        str_format(arena, "CUDA %s with %s, verified by cucanary", version_text(arena, facts->nvcc.version),
                   compiler_label(arena, &facts->host.compiler));
    content.help =
        STRLIST(arena, content.description, str_format(arena, "nvcc: %s", toolkit->facts.nvcc.place.path),
                str_format(arena, "Host compiler: the g++ that you load, if this toolkit takes it; otherwise %s",
                           facts->host.compiler.path));
    if (facts->archs.wanted.count)
        strlist_push(arena, &content.help,
                     str_format(arena, "Architectures: %s",
                                strlist_join(arena, arch_list_names(arena, facts->archs.wanted), " ")));
    add_canaries(arena, proof, CANARY_PASS, "Passed", &content.help);
    add_canaries(arena, proof, CANARY_FAIL, "Failed, and not required", &content.help);
    add_canaries(arena, proof, CANARY_SKIP, "Not checked", &content.help);
    VEC_EACH (fix, repair->set.fixes)
        strlist_push(arena, &content.help,
                     str_format(arena, "Fixed %s: %s", catalogue_rule(fix->id)->name,
                                secrets_masked(arena, fix->summary, repair->set.toolkit->stack.env)));
    return content;
}
