#include "unit.h"

#include "base/text.h"
#include "base/version.h"
#include "run/process.h"

#include <jansson.h>

static StrList awkward_pieces(void)
{
    return STRLIST(arena, "a", " ", "'", "\"", "$HOME", "`id`", "\\", "\n", "!", "*", ";", "\xC3\xA9", "\xFF",
                   "\xE2\x80", "\033[2J");
}

TEST(a_quoted_word_reaches_a_real_shell_unchanged)
{
    for (int i = 0; i < 60; i++) {
        const char *word = random_text(awkward_pieces(), 6);
        const Command command = {
            STRLIST(arena, "/bin/sh", "-c", str_format(arena, "printf %%s %s", text_shell_word(arena, word))),
            .timeout = 20};
        assert_string_equal(process_run(arena, &command)->output, word);
    }
}

TEST(splitting_undoes_quoting)
{
    for (int i = 0; i < 2000; i++) {
        const StrList words = STRLIST(arena, random_text(awkward_pieces(), 5), random_text(awkward_pieces(), 5));
        const StrList split = text_shell_split(arena, text_shell_line(arena, words));
        assert_int_equal(split.count, 2);
        assert_string_equal(split.items[0], words.items[0]);
        assert_string_equal(split.items[1], words.items[1]);
    }
}

TEST(any_bytes_become_valid_and_printable)
{
    for (int i = 0; i < 2000; i++) {
        const char *text = random_text(awkward_pieces(), 8);
        json_t *accepted = json_string(text_valid_utf8(arena, text));
        assert_non_null(accepted);
        json_decref(accepted);
        for (const char *c = text_printable(arena, text); *c; c++)
            assert_true((unsigned char)*c >= ' ');
    }
    assert_string_equal(text_valid_utf8(arena, "\xFF\xFEx\xC3"), "\uFFFD\uFFFDx\uFFFD");
    assert_string_equal(text_printable(arena, "caf\xC3\xA9\xC2\x9B"), "caf\xC3\xA9\\x9b");
}

#define DECODED(literal) text_decode(arena, literal, sizeof(literal) - 1, &(size_t){0})

TEST(utf16_joins_surrogates_and_replaces_what_is_broken)
{
    assert_string_equal(DECODED("\xFF\xFE\x3D\xD8\x00\xDE"), "😀");
    assert_string_equal(DECODED("\xFE\xFF\xD8\x3D\xDE\x00"), "😀");
    assert_string_equal(DECODED("\xFF\xFE\x3D\xD8x\0\x00\xDEy\0\x3D\xD8"), "\uFFFDx\uFFFDy\uFFFD");
    assert_string_equal(DECODED("\xFF\xFEx\0y"), "x\uFFFD");
    assert_string_equal(DECODED("\xFF\xFE"), "");
}

TEST(a_capture_stays_within_its_line)
{
    const char *cuda = "^cuda[ :][^']*'([0-9.]+)";
    assert_string_equal(str_capture(arena, "debug = False\ncuda = '12.4'\n", cuda), "12.4");
    assert_null(str_capture(arena, "cuda = None\ngit_version = '7482eb'\n", cuda));
    assert_string_equal(str_capture(arena, "a1\r\nb2\nc3", "[a-z][0-9]$"), "b2");
    assert_string_equal(str_capture(arena, "ab", "(x)?a(b)"), "ab");
    assert_string_equal(str_capture(arena, "", "^[^-]*"), "");
    assert_null(str_capture(arena, NULL, ""));
}

TEST(a_diff_shows_the_change_with_its_context)
{
    assert_string_equal(text_diff(arena, "f", "a\nb\n", "a\nb\n"), "");
    assert_string_equal(text_diff(arena, "f", "1\n2\n3\n4\n5", "1\n2\n3\n4\n5\n6\n"),
                        "--- f\n+++ f\n@@ -2,4 +2,5 @@\n 2\n 3\n 4\n-5\n\\ No newline at end of file\n+5\n+6\n");
    assert_string_equal(text_diff(arena, "f", NULL, "a\n"), "--- /dev/null\n+++ f\n@@ -0,0 +1,1 @@\n+a\n");
}

TEST(versions_compare_by_the_parts_that_both_have)
{
    assert_int_equal(version_compare(version_parse("12.4"), version_parse("12.4.131")), 0);
    assert_true(version_compare(version_parse("12.10"), version_parse("12.9")) > 0);
    assert_false(version_release_differs(version_parse("12.0.76"), version_parse("12.0.107")));
    assert_true(version_release_differs(version_parse("12.0.76"), version_parse("12.4")));
    assert_false(version_release_differs(version_parse("unknown"), version_parse("12.4")));
}

TEST(the_nearest_name_is_suggested)
{
    const StrList names = STRLIST(arena, "arch", "require", "jobs", "strict");
    assert_string_equal(str_nearest("requier", names), "require");
    assert_string_equal(str_nearest("architectures", names), "arch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(a_quoted_word_reaches_a_real_shell_unchanged),
        UNIT(splitting_undoes_quoting),
        UNIT(a_capture_stays_within_its_line),
        UNIT(any_bytes_become_valid_and_printable),
        UNIT(utf16_joins_surrogates_and_replaces_what_is_broken),
        UNIT(a_diff_shows_the_change_with_its_context),
        UNIT(versions_compare_by_the_parts_that_both_have),
        UNIT(the_nearest_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
