/* packages.yaml, with the compiler as an external package, as Spack has it from 1.0 on. */
#include "fixups/outputs/export/forms.h"

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"
#include "probe/mpi_vendor.h"

/* A JSON string is a YAML one too. */
static const char *quoted(Arena *arena, const char *text)
{
    json_t *list = tree_kept_by(arena, tree_texts(STRLIST(arena, text)));
    return str_trim(arena, str_split(arena, tree_dump(arena, list), "\n").items[1]);
}

typedef struct {
    const Export *export;
    const char *cxx;  /* of the compiler's external, or NULL */
    EnvEdits carried; /* the settings of the modules that Spack must not load */
    StrList left_out; /* their names */
} SpackFile;

/* Whether loading it would bring back what the stack was proven without: the unfixed toolkit, another compiler, or a
 * value that a fix changes. */
static bool would_undo(const SpackFile *file, const LoadedModule *module)
{
    const Export *export = file->export;
    const ModuleText text = loaded_module_text(export->arena, module, export->env);
    const unsigned roles = loaded_module_roles(export->arena, module, export->env);
    if (roles == ROLE_COMPILER && file->cxx && !text.is_opaque && text.program_folders.count &&
        !paths_have(text.program_folders, path_parent(export->arena, file->cxx)))
        return true;
    VEC_EACH (edit, export->edits)
        if (export->has_fixes && edit->kind != EDIT_PREPEND && strlist_has(text.variables, edit->variable))
            return true;
    return export->has_fixes && (roles & ROLE_TOOLKIT);
}

/* What is left of a module's settings in the proven environment. */
static void carry_settings(SpackFile *file, const LoadedModule *module)
{
    Arena *arena = file->export->arena;
    const Env env = file->export->env;
    const ModuleText text = loaded_module_text(arena, module, env);
    const EnvEdits all = edits_that_add(arena, (Env){0}, env);
    VEC_EACH (edit, all)
        if (strlist_has(text.variables, edit->variable) && !env_is_secret(env, edit->variable) &&
            !text_holds_secret(arena, edit->value) &&
            (edit->kind == EDIT_SET || paths_have(text.program_folders, edit->value) ||
             paths_have(text.other_paths, edit->value)))
            VEC_PUSH(arena, &file->carried, *edit);
}

static void leave_modules_out(SpackFile *file)
{
    Arena *arena = file->export->arena;
    const LoadedModules loaded = modules_loaded_in(arena, file->export->env);
    VEC_EACH (module, loaded) {
        if (!would_undo(file, module))
            continue;
        strlist_push(arena, &file->left_out, module->name);
        carry_settings(file, module);
    }
}

/* The loaded modules that give this part. One that gives none of the three, such as binutils, goes with the compiler.
 */
static void add_modules(const SpackFile *file, Buf *text, Role role)
{
    const Export *export = file->export;
    const LoadedModules loaded = modules_loaded_in(export->arena, export->env);
    const char *heading = "      modules:\n";
    VEC_EACH (module, loaded) {
        const unsigned roles = loaded_module_roles(export->arena, module, export->env);
        if (!((roles ? roles : ROLE_COMPILER) & role) || strlist_has(file->left_out, module->name))
            continue;
        buf_format(text, "%s      - %s\n", heading, quoted(export->arena, module->name));
        heading = "";
    }
}

static void add_external(Buf *text, const char *package, Version version, const char *variants, const char *prefix)
{
    Arena *arena = text->arena;
    const char *spec = version_is_known(version)
                           ? str_format(arena, "%s@%s%s", package, version_text(arena, version), variants)
                           : str_format(arena, "%s%s", package, variants);
    buf_format(text, "  %s:\n    buildable: false\n    externals:\n    - spec: %s\n      prefix: %s\n", package,
               quoted(arena, spec), quoted(arena, prefix));
}

static const char *prefix_of(Arena *arena, const char *program)
{
    return path_parent(arena, path_parent(arena, program));
}

/* A list that loses an entry, or a variable that loses a flag, is set whole. */
static void add_environment(const SpackFile *file, Buf *text)
{
    const Export *export = file->export;
    Arena *arena = export->arena;
    EnvEdits edits = {0};
    VEC_EACH (edit, file->carried)
        VEC_PUSH(arena, &edits, *edit);
    VEC_EACH (edit, export->edits)
        if (export->has_fixes)
            VEC_PUSH(arena, &edits, *edit);
    if (!edits.count)
        return;
    const StrList names = edited_variables(arena, edits);
    Buf set = {.arena = arena}, unset = {.arena = arena}, prepend = {.arena = arena};
    VEC_EACH (name, names) {
        const char *front = prepended_entries(arena, edits, *name);
        const char *value = front ? NULL : export_whole_value(export, *name);
        if (front || value)
            buf_format(front ? &prepend : &set, "            %s: %s\n", quoted(arena, *name),
                       quoted(arena, front ? front : value));
        else
            buf_format(&unset, "          - %s\n", quoted(arena, *name));
    }
    buf_format(text, "        environment:\n%s%s%s%s%s%s", set.length ? "          set:\n" : "", buf_text(&set),
               unset.length ? "          unset:\n" : "", buf_text(&unset),
               prepend.length ? "          prepend_path:\n" : "", buf_text(&prepend));
}

/* The Fortran driver of the same family and release, such as gfortran-12 for g++-12; or NULL. */
static const char *fortran_beside(Arena *arena, const char *cxx)
{
    static const char *const drivers[][2] = {{"clang++", "flang"}, {"g++", "gfortran"},  {"nvc++", "nvfortran"},
                                             {"c++", "gfortran"},  {"icpx", "ifx"},      {"icpc", "ifort"},
                                             {"xlC", "xlf"},       {"crayCC", "crayftn"}};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        if (!str_contains(path_name(cxx), drivers[i][0]))
            continue;
        const char *path =
            path_join(arena, path_parent(arena, cxx), str_replace(arena, path_name(cxx), drivers[i][0], drivers[i][1]));
        return path_is_program(path) ? path : NULL;
    }
    return NULL;
}

/* Spack gives nvcc its own C++ compiler, so that has to be the one that nvcc was proven with. */
static const char *proven_cxx(const Export *export)
{
    Arena *arena = export->arena;
    const char *cxx = export->host_compiler ? export->host_compiler : export->facts->host.compiler.path;
    const char *beside =
        cxx ? path_join(arena, path_parent(arena, cxx), str_replace(arena, path_name(cxx), "gcc", "g++")) : NULL;
    return path_is_program(beside) ? beside : cxx;
}

static void add_compiler(const SpackFile *file, Buf *text)
{
    static const char *const packages[] = {[VENDOR_GCC] = "gcc",
                                           [VENDOR_CLANG] = "llvm",
                                           [VENDOR_NVHPC] = "nvhpc",
                                           [VENDOR_INTEL] = "intel-oneapi-compilers-classic",
                                           [VENDOR_INTEL_LLVM] = "intel-oneapi-compilers",
                                           [VENDOR_IBM] = "xl",
                                           [VENDOR_CRAY] = "cce",
                                           [VENDOR_AOCC] = "aocc"};
    const Export *export = file->export;
    Arena *arena = export->arena;
    const Compiler *host = &export->facts->host.compiler;
    const char *cxx = file->cxx;
    if (!cxx || !packages[host->vendor])
        return;
    const char *cc = compiler_c_driver(arena, cxx);
    if (!cc && export->cc.count)
        cc = export->cc.items[export->cc.count - 1];
    const char *fortran = fortran_beside(arena, cxx);
    const char *variants = "";
    if (host->vendor == VENDOR_GCC)
        variants = fortran ? " languages='c,c++,fortran'" : " languages='c,c++'";
    else if (host->vendor == VENDOR_CLANG)
        variants = fortran ? "+clang+flang" : "+clang";
    add_external(text, packages[host->vendor], host->version, variants, prefix_of(arena, cxx));
    add_modules(file, text, ROLE_COMPILER);
    buf_add(text, "      extra_attributes:\n        compilers:\n");
    if (cc)
        buf_format(text, "          c: %s\n", quoted(arena, cc));
    buf_format(text, "          cxx: %s\n", quoted(arena, cxx));
    if (fortran)
        buf_format(text, "          fortran: %s\n", quoted(arena, fortran));
    add_environment(file, text);
}

static const char *mpi_package(MpiIdentity identity)
{
    const char *name = identity.vendor->name;
    return str_equal(name, "intel")                                    ? "intel-oneapi-mpi"
           : str_equal(name, "cray")                                   ? "cray-mpich"
           : str_equal(name, "mvapich") && identity.version.major == 2 ? "mvapich2"
                                                                       : name;
}

/* Spack runs PREFIX/bin/mpicc, which on Debian may be another MPI's. */
static void add_mpi(const SpackFile *file, Buf *text)
{
    const Export *export = file->export;
    Arena *arena = export->arena;
    const MpiFacts *mpi = &export->facts->mpi;
    const char *wrapper = export->mpi_wrappers[WRAPPER_C];
    if (!wrapper || !mpi->identity.vendor)
        return;
    const char *prefix = prefix_of(arena, wrapper), *package = mpi_package(mpi->identity);
    if (!path_same_file(path_join(arena, prefix, "bin/mpicc"), wrapper)) {
        buf_format(text, "  # %s is left out: no prefix has it as bin/mpicc.\n", package);
        return;
    }
    /* Its prefix is oneAPI's top folder. */
    if (str_starts(package, "intel") && str_equal(path_name(path_parent(arena, prefix)), "mpi"))
        prefix = prefix_of(arena, prefix);
    /* Spack lets an external meet any request for a variant that it leaves open. Intel's package has no such variant.
     */
    const char *cuda = str_starts(package, "intel") ? "" : mpi->cuda.built == ANSWER_YES ? "+cuda" : "~cuda";
    add_external(text, package, mpi->identity.version, cuda, prefix);
    add_modules(file, text, ROLE_MPI);
    buf_add(text, "  mpi:\n    buildable: false\n");
}

const char *export_as_spack(const Export *export)
{
    Arena *arena = export->arena;
    Buf text = {.arena = arena};
    SpackFile file = {export, proven_cxx(export)};
    leave_modules_out(&file);
    buf_add(&text, export_heading(export, "Use: spack config add -f THIS-FILE"));
    if (file.left_out.count)
        buf_format(&text, "# Spack must not load %s. What the stack keeps of that is in the compiler's environment.\n",
                   text_printable(arena, strlist_join(arena, file.left_out, " or ")));
    buf_add(&text, "packages:\n");
    add_external(&text, "cuda", export->facts->nvcc.version, "", export->cuda_home);
    add_modules(&file, &text, ROLE_TOOLKIT);
    add_compiler(&file, &text);
    add_mpi(&file, &text);
    return buf_text(&text);
}
