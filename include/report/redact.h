/* Takes user names, host names and home folders out of every text in a tree. */
#pragma once

#include "base/env.h"

#include <jansson.h>

typedef enum {
    REDACT_TO_READ, /* <user>, <host> and <home>. A name that - or _ joins to a longer one stays */
    /* USER, HOST, /HOME1, /HOME2 and so on, so that paths stay plain, absolute and distinct. */
    REDACT_TO_REPLAY,
    REDACT_TO_REPLAY_JOINED, /* the same, and also within names such as alice-env */
} RedactStyle;

/* `nodes` are other machines that the texts may name. They become host1, host2 and so on, as do the tree's own lists
 * of "hosts". */
void report_redact(Arena *arena, json_t *tree, Env env, StrList nodes, RedactStyle style);
/* Masks each password or token, as formats/secrets.h does. */
void report_hide_secrets(Arena *arena, json_t *report, Env env);
