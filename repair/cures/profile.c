/* Cures that add a fragment to nvcc.profile, so that nvcc finds the toolkit's own files. */
#include "repair/cures/cure.h"

#include "base/path.h"

static void put_libraries_first(Proposal *proposal, const char *template)
{
    const char *own = proposal->facts->libraries.own;
    if (own)
        SET_FRAGMENT(proposal, propose(proposal, "add %s to LIBRARIES", own), template, "LIB", own);
}

static void find_device_runtime(Proposal *proposal)
{
    put_libraries_first(proposal, "50-cudadevrt-not-on-nvlink-path.profile");
}

static void find_runtime(Proposal *proposal)
{
    put_libraries_first(proposal, "51-cudart-lib-dir-wrong.profile");
}

static void find_stubs(Proposal *proposal)
{
    const char *stubs = proposal->facts->libraries.own_stubs;
    if (stubs)
        SET_FRAGMENT(proposal, propose(proposal, "add the driver stubs to LIBRARIES"),
                     "55-libcuda-not-found-at-link.profile", "STUBS", stubs);
}

static const char *own_tool(const Tool *tool)
{
    return tool->own_copy ? tool->own_copy : tool->path;
}

/* Links, because the tools' own folder may be /usr/bin, which must not move ahead of a compiler's. */
static void link_own_tools(Proposal *proposal, const char *template, const char *folder)
{
    Fix *fix = propose(proposal, "point the profile at the toolkit's own tools");
    SET_FRAGMENT(proposal, fix, template, NULL);
    for (const Tool *tool = proposal->facts->tools; tool < proposal->facts->tools + TOOL_COUNT; tool++)
        if (own_tool(tool))
            entries_add_link(proposal->arena, &fix->entries,
                             str_format(proposal->arena, FRAGMENT_FILES "/%s/%s", folder, tool->name), own_tool(tool));
}

static void find_tools(Proposal *proposal)
{
    link_own_tools(proposal, "20-toolkit-tool-missing.profile", "tools");
}

static const char *cccl_flags(const Proposal *proposal)
{
    const char *cccl = path_join(proposal->arena, proposal->facts->headers.own, "cccl");
    return path_is_folder(cccl) ? str_format(proposal->arena, "\"-isystem\" \"%s\"", cccl) : "";
}

static void put_headers_first(Proposal *proposal, const char *template)
{
    const char *own = proposal->facts->headers.own;
    if (!own)
        return;
    Fix *fix = propose(proposal, "put the headers of %s first in INCLUDES", own);
    /* A compiler ignores a -I of one of its own folders, such as /usr/include. */
    if (toolkit_is_system_wide(&proposal->facts->nvcc)) {
        entries_link_cuda_headers(proposal->arena, &fix->entries, FRAGMENT_FILES "/include", own);
        own = "$(CUCANARY_FILES)/include";
    }
    SET_FRAGMENT(proposal, fix, template, "INCLUDE", own, "CCCL", cccl_flags(proposal));
}

static void find_headers(Proposal *proposal)
{
    put_headers_first(proposal, "30-cuda-headers-not-found.profile");
}

/* Where a search path brings another toolkit in, removing its entry is the first choice. This cure serves --apply, and
 * an entry that has something else that the user needs, such as the only MPI. */
static void put_own_files_first(Proposal *proposal)
{
    if (proposal->cause.displaced == FILES_TOOLS)
        link_own_tools(proposal, "21-mixed-toolkits.profile", "own-tools");
    else if (proposal->cause.displaced == FILES_HEADERS)
        put_headers_first(proposal, "31-mixed-toolkits.profile");
    else if (proposal->cause.displaced == FILES_LIBRARIES)
        put_libraries_first(proposal, "52-mixed-toolkits.profile");
}

static void make_profile(Proposal *proposal)
{
    Arena *arena = proposal->arena;
    const Facts *facts = proposal->facts;
    const char *cicc = path_parent(arena, own_tool(&facts->tools[TOOL_CICC])),
               *libdevice = facts->libraries.own_libdevice;
    if (!cicc || !facts->headers.own || !facts->libraries.own)
        return;
    const char *includes =
        toolkit_is_system_wide(&facts->nvcc) ? "" : str_format(arena, "\"-I%s\"", facts->headers.own);
    Fix *fix = propose(proposal, "make a profile from the toolkit's layout");
    /* A profile that exists, and that this user may not read, must not be replaced. */
    fix->folder_only = facts->profile.exists;
    SET_FRAGMENT(proposal, fix, "10-profile-missing.profile", "TOP", path_parent(arena, facts->headers.own), "CICC",
                 cicc, "LIBDEVICE", libdevice ? libdevice : "", "INCLUDES", includes, "CCCL", cccl_flags(proposal),
                 "LIB", facts->libraries.own);
}

static void repeat_first_libraries(Proposal *proposal)
{
    const char *first = str_trim(proposal->arena, proposal->facts->nvcc.dryrun.first_libraries);
    SET_FRAGMENT(proposal, propose(proposal, "repeat the first value of LIBRARIES, where CMake looks for it"),
                 "58-profile-confuses-cmake.profile", "FIRST", first);
}

static void link_libnvvm(Proposal *proposal)
{
    const LibraryFacts *libraries = &proposal->facts->libraries;
    if (!libraries->own_libdevice || !libraries->own_libnvvm)
        return;
    Fix *fix = propose(proposal, "put libnvvm where nvlink loads it from");
    SET_FRAGMENT(proposal, fix, "60-device-lto-broken.profile", NULL);
    entries_add_link(proposal->arena, &fix->entries, FRAGMENT_FILES "/nvvm/libdevice", libraries->own_libdevice);
    entries_add_link(proposal->arena, &fix->entries, FRAGMENT_FILES "/nvvm/lib64/libnvvm.so", libraries->own_libnvvm);
}

static const char *quoted_flags(Arena *arena, const char *option, StrList folders)
{
    StrList flags = {0};
    VEC_EACH (folder, folders)
        if (path_is_plain(*folder))
            strlist_push(arena, &flags, str_format(arena, "\"%s%s\"", option, *folder));
    return strlist_join(arena, flags, " ");
}

static void find_sdk_libraries(Proposal *proposal)
{
    const LibraryFacts *libraries = &proposal->facts->libraries;
    SET_FRAGMENT(proposal, propose(proposal, "add the HPC SDK's libraries to INCLUDES and LIBRARIES"),
                 "56-library-missing.profile", "INCLUDES", quoted_flags(proposal->arena, "-I", libraries->sdk_headers),
                 "LIBRARIES", quoted_flags(proposal->arena, "-L", libraries->sdk_libraries));
}

const Cure profile_cures[] = {
    {.propose = find_sdk_libraries, .cause = CAUSE_PROFILE, .finding = FINDING_LIBRARY_MISSING},
    {.propose = make_profile, .cause = CAUSE_PROFILE, .finding = FINDING_PROFILE_MISSING},
    {.propose = find_tools, .cause = CAUSE_PROFILE, .finding = FINDING_TOOLKIT_TOOL_MISSING},
    {.propose = find_headers, .cause = CAUSE_PROFILE, .finding = FINDING_CUDA_HEADERS_NOT_FOUND},
    {.propose = find_device_runtime, .cause = CAUSE_PROFILE, .finding = FINDING_CUDADEVRT_NOT_ON_NVLINK_PATH},
    {.propose = find_runtime, .cause = CAUSE_PROFILE, .finding = FINDING_CUDART_LIB_DIR_WRONG},
    {.propose = find_stubs, .cause = CAUSE_PROFILE, .finding = FINDING_LIBCUDA_NOT_FOUND_AT_LINK},
    {.propose = repeat_first_libraries, .cause = CAUSE_PROFILE, .finding = FINDING_PROFILE_CONFUSES_CMAKE},
    {.propose = link_libnvvm, .cause = CAUSE_PROFILE, .finding = FINDING_DEVICE_LTO_BROKEN},
    {.propose = put_own_files_first, .cause = CAUSE_PROFILE, .finding = FINDING_MIXED_TOOLKITS},
    {.propose = put_own_files_first, .cause = CAUSE_ENTRY, .finding = FINDING_MIXED_TOOLKITS, .second_choice = true},
    {0},
};
