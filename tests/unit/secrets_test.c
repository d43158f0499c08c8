#include "unit.h"

#include "base/word_set.h"
#include "formats/secrets.h"

#include <string.h>
#include <time.h>

static const char *masked(const char *text)
{
    return secrets_masked(arena, text, (Env){0});
}

static StrList innocent_words(void)
{
    return STRLIST(arena, "-DKEY_LENGTH=4", "-DMONKEY=1", "-DMONKEY=bananas", "-DSORT_KEY=uint64_t", "-DKEY=int",
                   "-DSORT_KEY=double", "-DMAX_TOKENS=131072", "-DEOS_TOKEN=2", "-DWITH_PASSWORD=OFF",
                   "-DAPI_KEY=", "-DPASSWORD_LENGTH=12", "-DKEY_ORDER=ascending", "--password-file=pw.txt", "--key=2,2",
                   "-debug-pass=Structure", "-Rpass=inline", "TOKENIZERS_PARALLELISM=false", "SSH_KEY=/home/me/id",
                   "--secret=./id", "-DAPI_KEY=$API_KEY", "API_KEY=${KEY:-}", "token==expected", "token=next_one();",
                   "ssh://git@host/a.git", "git+ssh://firstname.lastname@host:22/a", "https://me@host/",
                   "https://host:8080/a@b", "https://[::1]:80/@a", "docker://ubuntu:22.04@sha256:0a1b", "git@host:a/b",
                   "https://me:$TOKEN@host", "/opt/secret/passwords/include", "-gencode=arch=compute_80,code=sm_80");
}

TEST(a_secret_is_known_by_its_place)
{
    static const char *const cases[][2] = {
        {"cc -DAPI_KEY=abc -O2", "cc -DAPI_KEY=*** -O2"},
        {"CFLAGS='-DAPI_KEY=abc -O2'", "CFLAGS='-DAPI_KEY=*** -O2'"},
        {"MAKEFLAGS=DB_PASSWORD=1234", "MAKEFLAGS=DB_PASSWORD=***"},
        {"DB='host=db password=x port=1'", "DB='host=db password=*** port=1'"},
        {"Server=a;Password=b;c;User=d", "Server=a;Password=***;User=d"},
        {"--password=a,b --api-key=c, and", "--password=*** --api-key=***, and"},
        {"login --password hunter2 --token -v", "login --password *** --token -v"},
        {"-H 'Authorization: Bearer abc.def'", "-H 'Authorization: Bearer ***'"},
        {"-Xcompiler -DSECRET=a,-O2", "-Xcompiler -DSECRET=***,-O2"},
        {"-DAPI_KEY:STRING=abc", "-DAPI_KEY:STRING=***"},
        {"-DDEPLOY_KEY=hunter2", "-DDEPLOY_KEY=***"},
        {"-DSECRET=\\\"abc\\\" -g", "-DSECRET=\\\"***\\\" -g"},
        {"-DSECRET='\"a b\"' -g", "-DSECRET='\"***\"' -g"},
        {"'-DPASSWORD=two words' -g", "'-DPASSWORD=***' -g"},
        {"-DPASSWORD=two\\ words -g", "-DPASSWORD=*** -g"},
        {"'-DPASSWORD=it'\\''s' -g", "'-DPASSWORD=***' -g"},
        {"option \u2018--password=abc\u2019", "option \u2018--password=***\u2019"},
        {"AWS_SECRET_ACCESS_KEY=/K7MDENG/bPxRfi", "AWS_SECRET_ACCESS_KEY=***"},
        {"https://host/?access_token=abc&page=2", "https://host/?access_token=***&page=2"},
        {"at https://me:abc@host/a@b", "at https://me:***@host/a@b"},
        {"https://me:a@b@host/ redis://:a/b@host", "https://me:***@host/ redis://:***@host"},
        {"https://ghp_0123456789abcdef@host", "https://***@host"},
        {"https://me:cut-sho...", "https://me:***..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(masked(cases[i][0]), cases[i][1]);
        assert_true(text_holds_secret(arena, cases[i][0]));
        assert_false(text_holds_secret(arena, cases[i][1]));
    }
    assert_null(masked(NULL));
}

TEST(innocent_words_stay)
{
    const StrList words = innocent_words();
    VEC_EACH (word, words)
        assert_string_equal(masked(*word), *word);
    const char *line = strlist_join(arena, words, " ");
    const Env env = {STRLIST(arena, str_format(arena, "CFLAGS=%s", line), "MONKEY=bananas", "MAX_TOKENS=131072")};
    assert_ptr_equal(secrets_masked(arena, line, env), line);
}

TEST(a_secret_of_the_environment_is_known_by_its_value)
{
    const Env env = {STRLIST(arena, "UPLOAD_TOKEN=hunter2", "CFLAGS=-O2 -DAPI_KEY=abc123", "PASSWORD=two words",
                             "INDEX=https://me:s3cr3t@host", "ID=0123456789abcdef", "SHORT_SECRET=or", "PWD=/", "odd")};
    assert_string_equal(secrets_masked(arena, "xhunter2x or 'abc123' s3cr3t 0123456789abcdef -O2", env),
                        "x$UPLOAD_TOKENx or '***' *** $ID -O2");
    assert_string_equal(secrets_masked(arena, "-DSECRET=hunter2 -DSECRET=hunter2X -DSECRET=two words", env),
                        "-DSECRET=$UPLOAD_TOKEN -DSECRET=*** -DSECRET=$PASSWORD");
    assert_string_equal(secrets_masked_flag(arena, "-DA=hunter2,abc123,b", env), "-DA=***,b");
    assert_string_equal(secrets_masked_flag(arena, "-I/0123456789abcdef/a", env), "-I/0123456789abcdef/a");
}

TEST(only_the_secret_goes_from_any_line)
{
    static const char *const places[][2] = {
        {"-DAPI_KEY=", ""},    {"--password=", ""},       {"MAKEFLAGS=DB_PASSWORD=", ""}, {"'host=db password=", "'"},
        {"-DSECRET=\"", "\""}, {"-DSECRET=\\\"", "\\\""}, {"https://me:", "@host/a"},
    };
    const StrList pieces = STRLIST(arena, "a", "Z", "7", "-", "_", "+", "%", "!", "@", "#", ":", "$", "*", "\u00e9");
    const StrList words = innocent_words();
    for (int i = 0; i < 3000; i++) {
        Buf line = {.arena = arena}, expected = {.arena = arena};
        for (int count = 0; count < 4; count++) {
            const char *const *place = places[random_below(COUNT_OF(places))];
            const char *word = words.items[random_below(words.count)], *gap = random_below(4) ? " " : "\n";
            buf_format(&line, "%s %sq%s%s%s", word, place[0], random_text(pieces, 12), place[1], gap);
            buf_format(&expected, "%s %s***%s%s", word, place[0], place[1], gap);
        }
        assert_string_equal(masked(buf_text(&line)), buf_text(&expected));
        assert_string_equal(masked(buf_text(&expected)), buf_text(&expected));
    }
}

/* For the sanitizers too: every mark at every distance from a text's ends. */
TEST(any_text_is_changed_just_when_it_holds_a_secret)
{
    const StrList pieces = STRLIST(arena, "-D", "SECRET", "KEY", "=", ":", "://", "@", "/", "'", "\"", "\\", " ", "\n",
                                   ",", "...", "abcdefgh", "--token ", "STRING", "ssh", "$", "1");
    for (int i = 0; i < 20000; i++) {
        const char *text = random_text(pieces, 9);
        assert_int_equal(!str_equal(masked(text), text), text_holds_secret(arena, text));
    }
}

TEST(a_word_set_finds_what_comparing_at_each_place_finds)
{
    const StrList letters = STRLIST(arena, "a", "b", "c");
    for (int i = 0; i < 1000; i++) {
        StrList words = {0};
        while (words.count < 5)
            strlist_push(arena, &words, str_format(arena, "%s%s", letters.items[i % 3], random_text(letters, 4)));
        const char *text = random_text(letters, 30);
        const WordMatches matches = word_set_find(arena, word_set_of(arena, words), text);
        size_t found = 0;
        for (size_t end = 1; end <= strlen(text); end++) {
            size_t start = 0;
            while (start < end && !strlist_has(words, str_slice(arena, text + start, end - start)))
                start++;
            if (start == end)
                continue;
            assert_true(found < matches.count);
            const WordMatch match = matches.items[found++];
            assert_true(match.start == start && match.end == end);
            assert_string_equal(words.items[match.word], str_slice(arena, text + start, end - start));
        }
        assert_int_equal(found, matches.count);
    }
}

static double seconds_to_mask(const char *piece, size_t count)
{
    Env env = {0};
    Buf text = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        strlist_push(arena, &env.entries, str_format(arena, "TOKEN_%zu=aaaaaaaaaaaa-%zu", i, i));
    for (size_t i = 0; i < count * 10; i++)
        buf_add(&text, piece);
    const clock_t start = clock();
    secrets_masked(arena, buf_text(&text), env);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Ten times the variables and the text would take a hundred times as long, if either were gone over again. */
TEST(the_time_grows_in_line)
{
    const StrList pieces = STRLIST(arena, "aaaaaaaa", "SECRET=/a/", "x://a:b", "SECRET=\"/a/", "'-DKEY=a ", "a=a,a ");
    VEC_EACH (piece, pieces)
        if (seconds_to_mask(*piece, 3000) > 30 * seconds_to_mask(*piece, 300) + 0.02)
            fail_msg("slow on '%s'", *piece);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(a_secret_is_known_by_its_place),
        UNIT(innocent_words_stay),
        UNIT(a_secret_of_the_environment_is_known_by_its_value),
        UNIT(only_the_secret_goes_from_any_line),
        UNIT(any_text_is_changed_just_when_it_holds_a_secret),
        UNIT(a_word_set_finds_what_comparing_at_each_place_finds),
        UNIT(the_time_grows_in_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
