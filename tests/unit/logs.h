/* What the tests of `explain` share: the sample logs, and short ways to explain a text. */
#pragma once

#include "unit.h"

#include "base/file.h"
#include "diagnose/log/explanation.h"

#include <glob.h>
#include <string.h>

typedef struct {
    const char *id, *name, *text;
} Case;
typedef VEC(Case) CaseList;

/* tests/logs/ID/ holds logs whose cause is ID; the .txt files beside them hold many small ones. */
static inline CaseList read_cases(void)
{
    CaseList cases = {0};
    glob_t found;
    assert_int_equal(glob("tests/logs/*/*.log", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = str_copy(arena, found.gl_pathv[i]);
        VEC_PUSH(arena, &cases, (Case){str_split(arena, path, "/").items[2], path, file_text(arena, path)});
    }
    globfree(&found);
    const StrList collections =
        STRLIST(arena, "tests/logs/cases.txt", "tests/logs/reports.txt", "tests/logs/kinds.txt");
    VEC_EACH (path, collections) {
        const StrList parts = str_fields(arena, str_replace(arena, file_text(arena, *path), "\n== ", "\n\1"), '\1');
        for (size_t i = 1; i < parts.count; i++)
            VEC_PUSH(arena, &cases,
                     (Case){str_capture(arena, parts.items[i], "^[^ ]+"), str_capture(arena, parts.items[i], "^[^\n]+"),
                            str_after(parts.items[i], "\n")});
    }
    return cases;
}

static inline Explanation explain(const char *text)
{
    Explanation explanation;
    assert_true(log_explain(arena, log_reader_of_bytes(arena, text, strlen(text)), false, &explanation, NULL));
    return explanation;
}

static inline const char *verdict(Explanation explanation)
{
    return explanation.failed ? explanation.causes.items[0].rule->name : "pass";
}

static inline LogCause first_cause(const char *text)
{
    const Explanation explanation = explain(text);
    assert_true(explanation.failed);
    return explanation.causes.items[0];
}
