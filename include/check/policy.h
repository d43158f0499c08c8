/* A site's policy file: default options, findings to ignore, the CUDA releases it allows, and its own canaries. */
#pragma once

#include "base/env.h"
#include "base/error.h"
#include "probe/workload.h"

typedef struct {
    const char *name;
    StrList values;
    int line;
} PolicyOption;

typedef struct {
    const char *path; /* NULL: there is no policy */
    VEC(PolicyOption) options;
    StrList ignore;   /* finding ids */
    const char *cuda; /* a constraint such as ">=12.4, <13" */
    SiteCanaries canaries;
    StrList sources; /* the files that those were read from */
} Policy;

/* `named`, else $CUCANARY_POLICY, else the system's file if there is one. NULL when there is none. */
const char *policy_locate(const char *named, Env env);
/* Keys that are not the policy's own must be among `option_names`. */
bool policy_read(Arena *arena, const char *path, StrList option_names, Policy *policy, Error *error);
/* The same for a file's bytes. Canaries' sources are found relative to `path`. */
bool policy_parse(Arena *arena, const char *path, const char *bytes, size_t size, StrList option_names, Policy *policy,
                  Error *error);
bool policy_allows_cuda(Arena *arena, const Policy *policy, Version cuda);
/* YAML's words for true and false. */
bool policy_parse_flag(const char *text, bool *value);
