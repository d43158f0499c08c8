#include "unit.h"

#include "fixups/fix.h"
#include "run/process.h"

/* What was proven (edits_apply) must be what is written (env.sh), in a real shell. */
TEST(env_sh_does_what_the_proof_did)
{
    const StrList entries = STRLIST(arena, "/a", "/a b", "/*", "/$x'\"`", "-L/a", "[a]");
    const StrList pieces = STRLIST(arena, "/a", "/a b", "/*", "/$x'\"`", "-L/a", "[a]", ":", ":", " ", " ");
    for (int i = 0; i < 150; i++) {
        EnvEdits edits = {0};
        for (int count = 0; count < 2; count++)
            VEC_PUSH(arena, &edits,
                     {(EditKind)random_below(EDIT_REMOVE_FLAG + 1), "V", entries.items[random_below(entries.count)]});
        const Env before = env_with(arena, (Env){0}, "V", i % 10 ? random_text(pieces, 7) : NULL);
        const char *script = str_format(arena, "set -u\n%s\nprintf %%s \"${V-unset}\"", edits_as_sh(arena, edits));
        const Run *run = process_run(arena, &(Command){STRLIST(arena, "/bin/sh", "-c", script), before, .timeout = 20});
        const char *expected = env_get(edits_apply(arena, before, edits), "V");
        assert_string_equal(run->output, expected ? expected : "unset");
    }
}

TEST(env_sh_removes_a_flag_without_spelling_its_secret)
{
    const StrList flags = STRLIST(arena, "-DAPI_KEY=hunter2", "-DPASSWORD=\"two hunter2\"", "-D API_KEY=hunter2",
                                  "-DURL=https://me:hunter2@host/[a]*", "-DID=known-hunter2");
    const StrList others = STRLIST(arena, "-O2 ", "-DAPI_KEYS=4 ", "-DX=-DAPI_KEY=1 ", "'p q' ", " ", "* ");
    for (int i = 0; i < 100; i++) {
        const char *flag = flags.items[random_below(flags.count)], *front = random_text(others, 3),
                   *back = random_text(others, 3);
        const Env before = {
            STRLIST(arena, "MY_TOKEN=known-hunter2", str_format(arena, "V=%s%s %s%s -g", front, flag, back, flag))};
        Fix found = {0}, stored = {0};
        VEC_PUSH(arena, &found.edits, {EDIT_REMOVE_FLAG, "V", flag});
        VEC_PUSH(arena, &stored.edits, edit_without_secret(arena, found.edits.items[0], before));
        const char *script = str_format(arena, "set -u\n%s\nprintf %%s \"$V\"", edits_as_sh(arena, stored.edits));
        const Run *run = process_run(arena, &(Command){STRLIST(arena, "/bin/sh", "-c", script), before, .timeout = 20});
        assert_false(str_contains(script, "hunter2"));
        assert_string_equal(run->output, str_format(arena, "%s%s-g", front, back));
        assert_string_equal(run->output, env_get(edits_apply(arena, before, stored.edits), "V"));
        assert_non_null(fixes_replacing((Fixes){&found, 1}, &stored));
    }
}

TEST(only_declarations_of_the_named_functions_are_patched)
{
    const char *header = " * sinpi(1);\nextern __device__ double   sinpi(double x);\nextern float sinpif(float x);\n"
                         "extern double __nv_sinpi(double x);\nstatic inline float sinpi(const float a);\nextern "
                         "double cospi(double x) __THROW;\n";
    assert_string_equal(math_header_patch(arena, header, STRLIST(arena, "sinpi", "cospi")),
                        str_replace(arena, header, "   sinpi(double x);", "   sinpi(double x) __THROW;"));
    assert_null(math_header_patch(arena, header, STRLIST(arena, "rsqrt")));
}

TEST(a_value_in_a_template_is_not_filled_in_again)
{
    const Fragment fragment = fragment_from_template(arena, "30-cuda-headers-not-found.profile",
                                                     STRLIST(arena, "INCLUDE", "/@CCCL@", "CCCL", ""));
    assert_contains(fragment.text, "\"-I/@CCCL@\"");
    assert_int_equal(profile_parse(arena, fragment.text).flaws.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(env_sh_does_what_the_proof_did),
        UNIT(env_sh_removes_a_flag_without_spelling_its_secret),
        UNIT(only_declarations_of_the_named_functions_are_patched),
        UNIT(a_value_in_a_template_is_not_filled_in_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
