/* Giving the user's command other options, with the rest of a script left as it was typed. */
#include "unit.h"

#include "search/command_words.h"

static const char *script_after(const char *script, Change change)
{
    const StrList argv = STRLIST(arena, "sh", "-c", script);
    return command_with(arena, argv, changes_of(arena, &change)).items[2];
}

TEST(an_option_goes_to_the_configuration_alone)
{
    assert_string_equal(
        script_after("cmake -S . -B b && cmake --build b", (Change){CHANGE_ADD_OPTION, "cmake", "-DA=1;2"}),
        "cmake -S . -B b '-DA=1;2' && cmake --build b");
    assert_false(command_runs(arena, STRLIST(arena, "sh", "-c", "echo make; cmake --build b"), "make"));
    assert_true(command_runs(arena, STRLIST(arena, "sh", "-ec", "cd src; CC=gcc make -j2"), "make"));
}

TEST(a_dropped_word_takes_its_quotes_along)
{
    assert_string_equal(script_after("make 'X=a b' all", (Change){CHANGE_REPLACE_WORD, "X=a b"}), "make all");
}

TEST(a_changed_word_is_still_expanded)
{
    const Change change = {CHANGE_REPLACE_WORD, "CFLAGS=-I$PWD -bad -O2", .words = STRLIST(arena, "CFLAGS=-I$PWD -O2")};
    assert_string_equal(script_after("make CFLAGS=\"-I$PWD -bad -O2\"", change), "make CFLAGS=\"-I$PWD -O2\"");
    assert_string_equal(script_after("make 'CFLAGS=-I$PWD -bad -O2'", change), "make 'CFLAGS=-I$PWD -O2'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(an_option_goes_to_the_configuration_alone),
        UNIT(a_dropped_word_takes_its_quotes_along),
        UNIT(a_changed_word_is_still_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
