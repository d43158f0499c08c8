/* A fix is data: a profile fragment, edits to the environment, files and links. A fix folder, a module file and a
 * managed block each render the same value, so what was proven is what is written. */
#pragma once

#include "check/trial.h"
#include "store/store.h"

/* In an edit's value and in an entry's text or link, this stands for the fix folder's path, which is plain
 * (path_is_plain), though it may hold spaces. */
#define FOLDER_MARK "\x01"
/* Entries below this folder are for a fragment, which knows the folder as $(CUCANARY_FILES). */
#define FRAGMENT_FILES "files"

/* Makes the mpi.h of any vendor leave its C++ bindings out. */
#define MPI_SKIP_BINDINGS "-DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX"

typedef enum {
    EDIT_SET,
    EDIT_UNSET,
    EDIT_PREPEND,     /* to a colon-separated list, once */
    EDIT_REMOVE,      /* from a colon-separated list */
    EDIT_REMOVE_FLAG, /* this text, from between the spaces of a variable of flags; see edit_masked_flag */
} EditKind;

typedef struct {
    EditKind kind;
    const char *variable, *value;
    const char *was;  /* in a fix that was read back: the value that EDIT_SET or EDIT_UNSET replaced */
    const char *node; /* the host name of the only node on which it is made, or NULL for all */
} EnvEdit;
typedef VEC(EnvEdit) EnvEdits;

/* A file or a symbolic link. */
typedef struct {
    const char *path; /* relative to its folder */
    const char *text, *link;
    bool executable;
} Entry;
typedef VEC(Entry) Entries;

typedef struct Fix {
    FindingId id;
    const char *summary;
    Fragment fragment; /* no name: none */
    EnvEdits edits;
    Entries entries;         /* bin/ comes first on PATH */
    const char *ccbin;       /* the host compiler for builds that name none */
    const char *family;      /* the C++ compiler that CC, CXX and a bare g++ are to give, with its C driver */
    const char *nvcc_flag;   /* one plain word that the folder's nvcc always passes */
    bool by_folder_alone;    /* every fix folder cures it, with nothing added */
    bool folder_only;        /* it must not go into the real nvcc.profile, even if it is only a fragment */
    const Finding *finding;  /* NULL for one that an earlier run wrote */
    const Recipe *recipe;    /* of what was fetched for it, or NULL; */
    const char *store_entry; /* and where that is */
    /* Filled in by the search. */
    Trial *found_in; /* the unfixed stack in which the finding showed, */
    Depth depth;     /* and at which depth */
    StrList proven_by;
} Fix;
typedef VEC(Fix) Fixes;

bool fix_fits_a_profile(const Fix *fix);
/* Whether it changes anything that a folder without it would not. */
bool fix_is_material(const Fix *fix);
/* Whether gcc, CC, mpicc or their kin would run another compiler with it. No module holds such a fix. */
bool fix_changes_build_compilers(const Fix *fix);
/* The one of `fixes` that replaces `older`, or NULL. */
const Fix *fixes_replacing(Fixes fixes, const Fix *older);
/* An embedded template with each @KEY@ replaced. `values` alternates keys and values, which are taken as they are. */
const char *template_fill(Arena *arena, const char *path, StrList values);
/* Whether some values, each within its line, would fill the template in to this text. */
bool template_fits(Arena *arena, const char *path, const char *text);
/* Whether a generated fragment is still as its template left it. */
bool fragment_fits_its_template(Arena *arena, Fragment fragment);
/* Whether a fragment names the folder below FRAGMENT_FILES that holds this entry. Accepts a NULL text. */
bool fragment_refers_to(Arena *arena, const char *text, const char *entry_path);
/* The template nvcc.profile.d/NAME, filled in. */
Fragment fragment_from_template(Arena *arena, const char *name, StrList values);

void entries_add_link(Arena *arena, Entries *entries, const char *path, const char *target);
/* Links, under `path`, to CUDA's own entries of a header folder that may hold the whole system's too. */
void entries_link_cuda_headers(Arena *arena, Entries *entries, const char *path, const char *include);
/* `text` with the named functions declared noexcept wherever glibc does so. NULL when none is declared there. */
const char *math_header_patch(Arena *arena, const char *text, StrList functions);

/* No file spells a secret, so an edit that is to be stored removes -DAPI_KEY=x as -DAPI_KEY=***. */
EnvEdit edit_without_secret(Arena *arena, EnvEdit edit, Env env);

/* An edit of a masked flag removes each stretch from a `head` to the next `tail`. For -DAPI_KEY=*** they are "
 * -DAPI_KEY=" and " ". */
typedef struct {
    const char *head, *tail;
} MaskedFlag;

/* Both are NULL for any other edit. */
MaskedFlag edit_masked_flag(Arena *arena, const EnvEdit *edit);
/* Whether the edit's value is `value`, or is `value` with its secret masked. */
bool edit_covers_value(const EnvEdit *edit, const char *value);
bool edits_have_masked_flag(EnvEdits edits);

/* Ties a fix's edits to this node, and says so in its summary. */
void fix_tie_to_this_node(Arena *arena, Fix *fix);
bool fix_is_for_another_node(const Fix *fix);
bool edit_is_for_another_node(const EnvEdit *edit);
/* The edits that are tied to no node, for a file that cannot test the host name, such as a module file. */
EnvEdits edits_for_every_node(Arena *arena, EnvEdits edits);

/* An edit for another node is passed over, here and in edits_take_back. */
Env edits_apply(Arena *arena, Env env, EnvEdits edits);
/* The variables that `after` has and `before` lacks, and the entries that it has put in front of search paths. These
 * edits fit any shell, and hold nothing of the values in `before`. */
EnvEdits edits_that_add(Arena *arena, Env before, Env after);
/* `env` as it was before the edits, as far as they tell. A variable that has been changed since stays. */
Env edits_take_back(Arena *arena, Env env, EnvEdits edits);
/* The text of env.sh and of env.csh. Sourcing either twice is the same as once. For a list, and for an edit of one
 * node, csh runs `value_script`, which prints a variable as env.sh would leave it. */
const char *edits_as_sh(Arena *arena, EnvEdits edits);
const char *edits_as_csh(Arena *arena, EnvEdits edits, const char *value_script);
