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
        UNIT(only_declarations_of_the_named_functions_are_patched),
        UNIT(a_value_in_a_template_is_not_filled_in_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
