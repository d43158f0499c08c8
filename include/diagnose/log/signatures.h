/* The catalogue's signatures and the vocabulary that they share (diagnose/vocabulary/), ready for matching.
 * docs/architecture.md describes the files. A fault in them is a bug, and aborts. */
#pragma once

#include "base/version.h"
#include "diagnose/catalogue.h"
#include "diagnose/log/pattern.h"
#include "diagnose/log/prefilter.h"

enum { CLUE_LIMIT = 128 };

/* Bit N stands for clue N: something seen anywhere in the log that tells causes apart. */
__extension__ typedef unsigned __int128 ClueSet;

/* What a line that fits a signature proves, from most to least. */
typedef enum {
    LEVEL_ERROR,     /* a failure and its cause */
    LEVEL_WEAK,      /* a failure, and its cause if the log shows no better one */
    LEVEL_SUSPECT,   /* the cause, if the log shows a failure and no better one */
    LEVEL_WARNING,   /* a fault that stops nothing */
    LEVEL_AFTERMATH, /* a tool gave up because of something earlier */
} Level;

/* Just above that of an unexplained error: see signature_strength. */
enum { STRENGTH_INFERRED = 1 + LEVEL_AFTERMATH + 1 };

/* Lines that give the log its structure. */
typedef enum {
    MARK_NONE,
    MARK_TEST,            /* a configure test starts, and may fail harmlessly */
    MARK_TEST_PASSED,     /* it found what it looked for */
    MARK_TESTS_OVER,      /* what follows is no such test */
    MARK_GAVE_UP,         /* configuring failed */
    MARK_CMAKE_ERROR,     /* CMake has failed, even if it goes on to write its build files */
    MARK_BUILD_CONTINUED, /* the build got further */
    MARK_NEXT_CHECK,      /* configure began its next test */
    MARK_SUCCEEDED,       /* a stage ended well, whatever it printed on the way */
    MARK_COUNT
} Mark;

typedef enum { SIGNATURE_CAUSE, SIGNATURE_CLUE, SIGNATURE_MARK } SignatureRole;

/* Whose message of several lines a record is. */
typedef enum { RECORD_NONE, RECORD_CMAKE, RECORD_MPI_HELP, RECORD_PYTHON, RECORD_CONFIGURE, RECORD_PROGRAM } RecordKind;

/* What a generated table must say of a message. */
typedef enum {
    LOOKUP_NONE,
    LOOKUP_CLASS,        /* its class is the signature's rule */
    LOOKUP_REMOVED,      /* it names something that a release of CUDA has dropped */
    LOOKUP_ADDED,        /* or that the older releases lack */
    LOOKUP_CHANGED,      /* or whose parameters have changed */
    LOOKUP_KEPT,         /* or that every indexed release has */
    LOOKUP_ABSENT,       /* or that none has */
    LOOKUP_IN_ALL_MPIS,  /* it names something that every indexed MPI has */
    LOOKUP_IN_SOME_MPIS, /* or that some lack */
    LOOKUP_MPI_CHANGED,  /* or whose parameters a release of one has changed */
} Lookup;

typedef struct {
    SignatureRole role;
    Pattern *subject, *line; /* further demands on what the message names and on its line, or NULL */
    size_t clue;
    Mark mark;
    /* For a cause. */
    const Rule *rule;
    Level level;
    RecordKind record_kind; /* it is matched against whole records of this kind, and not against lines */
    Lookup lookup;
    Layer layer;
    ClueSet when, unless;
    Version last;    /* the last release of CUDA that accepts such code, where no table tells */
    long times;      /* how many lines it takes */
    int specificity; /* of two that fit a line, the more specific counts */
    StrList alternatives;
    const char *note;
    bool is_inferred;      /* it counts only where no other signature explains the message */
    bool is_last_resort;   /* any other line that a rule explains is the better cause */
    Pattern *about, *says; /* for a complaint: the thing that it names, and the words around that */
} Signature;

/* A family of messages. */
typedef struct {
    bool shared; /* from the vocabulary, and so a whole diagnostic; otherwise one signature's own words */
    VEC(const Signature *) signatures;
    const char *tool;    /* whose harvested phrases give these messages their class, or NULL */
    Layer layer;         /* where that tool works, or LAYER_NONE */
    Signature **classes; /* by finding, made when first needed */
} Message;

/* One way to say a message. Its index is its key in the prefilter, and those of one message are neighbours. */
typedef struct {
    Pattern *pattern;
    const Message *message;
} Wording;

typedef struct {
    Arena *arena;
    PatternPool *patterns;
    VEC(Wording) wordings;
    const Prefilter *prefilter;
    StrList clue_names;
    Pattern *noise;          /* lines that only look like failures */
    Pattern *warning;        /* lines that call themselves warnings */
    Pattern *starts_message; /* lines that cannot be the rest of a wrapped one */
    Pattern *prose;          /* what a person wrote */
    /* For a log's last lines: see structure.yaml. */
    Pattern *ended_well, *harmless, *error_word, *final_error, *step_begun;
    Pattern *layers[LAYER_COUNT]; /* lines that only this layer prints */
    Pattern *about_gpu;           /* lines that may quote a CUDA error */
    Message cuda_errors;          /* for the classes of those */
    Signature unexplained;        /* for a line that only its place shows to be an error */
    VEC(const Signature *) of_records, of_complaints;
} Signatures;

/* They are loaded at the first call, which takes longer than to read a short log, and are never freed. */
Signatures *signatures_all(void);
/* The number of a clue, which must exist. */
size_t signatures_clue(const Signatures *signatures, const char *name);
/* The signature that stands for a tool's messages of one class. */
const Signature *signatures_class(const Signatures *signatures, const Message *message, const Rule *rule);
/* A file of diagnose/vocabulary/, without its ".yaml". */
const Node *vocabulary_read(Arena *arena, const char *name);

bool lookup_concerns_names(Lookup lookup);
bool lookup_concerns_mpi(Lookup lookup);
/* False for not-toolchain and unrecognised. */
bool rule_blames_toolchain(const Rule *rule);
/* Orders causes by how much they say: a toolchain fault, a broad kind, not-toolchain, an inference,
 * unrecognised; then by level. */
int signature_strength(const Signature *signature);
