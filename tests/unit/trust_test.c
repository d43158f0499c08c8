#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "run/process.h"

#include <unistd.h>

static const char *folder;

static const char *at(const char *name)
{
    return path_join(arena, folder, name);
}

/* Only root's reads are checked. */
static void lay_out(const char *script)
{
    if (geteuid() != 0)
        skip();
    const Env env = env_from(arena, environ);
    folder = scratch_create(arena, env, NULL);
    const char *line = str_format(arena, "umask 022; echo text >good; %s", script);
    assert_true(
        run_passed(process_run(arena, &(Command){STRLIST(arena, "sh", "-ec", line), env, folder, .timeout = 120})));
}

static const char *refusal_of(const char *name)
{
    Error error = {0};
    assert_null(file_read_trusted(arena, at(name), 100, NULL, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    return str_copy(arena, error.message);
}

TEST(what_only_root_can_change_is_read)
{
    lay_out("mkdir -p a/b; mkdir -m 1777 sticky; cp good sticky; ln -s a/b down; ln -s $PWD/good absolute");
    const StrList names = STRLIST(arena, "good", "absolute", "sticky/good", "down/../../good", ".//a/./../good");
    VEC_EACH (name, names)
        assert_string_equal(file_read_trusted(arena, at(*name), 100, NULL, NULL), "text\n");
    assert_true(file_is_trusted(arena, at("down/"), NULL));
    scratch_remove(folder);
}

TEST(what_another_user_can_change_or_redirect_is_refused)
{
    lay_out("cp good owned; cp good writable; chmod 666 writable; mkdir theirs; cp good theirs; mkfifo pipe;"
            "ln -s ../good theirs/back; ln -s theirs/back through; ln -s good link; ln -s loop loop;"
            "chown -h 65534 owned theirs link pipe");
    const StrList names = STRLIST(arena, "owned", "writable", "theirs/good", "through", "link", "pipe");
    VEC_EACH (name, names)
        assert_contains(refusal_of(*name), "another user can write");
    assert_contains(refusal_of("loop"), "too many links");
    scratch_remove(folder);
}

TEST(an_absent_path_is_not_trusted)
{
    lay_out("ln -s gone dangling");
    const StrList names = STRLIST(arena, "gone", "dangling", "gone/file", "good/");
    VEC_EACH (name, names) {
        const char *text = "";
        Error error = {0};
        assert_contains(refusal_of(*name), "cannot read");
        assert_false(file_is_trusted(arena, at(*name), NULL));
        assert_true(file_trusted_text_if_present(arena, at(*name), &text, &error));
        assert_true(!text && !error.kind);
    }
    scratch_remove(folder);
}

TEST(a_text_that_is_present_must_be_trusted_regular_and_text)
{
    lay_out("mkfifo pipe; printf 'a\\0b' >binary; cp good owned; chown 65534 owned");
    const char *text;
    assert_true(file_trusted_text_if_present(arena, at("good"), &text, NULL));
    assert_string_equal(text, "text\n");
    const StrList names = STRLIST(arena, "pipe", "binary", "owned");
    VEC_EACH (name, names)
        assert_false(file_trusted_text_if_present(arena, at(*name), &text, NULL));
    scratch_remove(folder);
}

TEST(a_pipe_that_the_caller_handed_over_is_read)
{
    int ends[2];
    assert_true(pipe(ends) == 0 && file_close_after(ends[1], file_write_all(ends[1], "text", 4)));
    assert_string_equal(file_read_trusted(arena, str_format(arena, "/proc/self/fd/%d", ends[0]), 100, NULL, NULL),
                        "text");
    close(ends[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(what_only_root_can_change_is_read),
        UNIT(what_another_user_can_change_or_redirect_is_refused),
        UNIT(an_absent_path_is_not_trusted),
        UNIT(a_text_that_is_present_must_be_trusted_regular_and_text),
        UNIT(a_pipe_that_the_caller_handed_over_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
