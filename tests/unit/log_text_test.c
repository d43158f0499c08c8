/* The layers under the signatures: bytes to lines, undressing, and the search for literals. */
#include "unit.h"

#include "diagnose/log/clean.h"
#include "diagnose/log/demangle.h"
#include "diagnose/log/literals.h"
#include "diagnose/log/prefilter.h"

#include <string.h>

/* "NUMBER:TEXT" for each line, joined by "|". */
static const char *lines_of(const char *bytes, size_t size)
{
    StrList lines = {0};
    LogReader *reader = log_reader_of_bytes(arena, bytes, size);
    for (RawLine line; log_reader_next(reader, &line);)
        strlist_push(arena, &lines, str_format(arena, "%ld:%.*s", line.number, (int)line.length, line.bytes));
    Error error = {0};
    return log_reader_close(reader, &error) ? strlist_join(arena, lines, "|") : str_copy(arena, error.message);
}
#define LINES_OF(literal) lines_of(literal, sizeof(literal) - 1)

static const char *cleaned(const char *text)
{
    CleanLine *line = ARENA_NEW(arena, CleanLine);
    log_clean(&(RawLine){text, strlen(text), 1, false}, line);
    return line->text;
}

TEST(lines_are_numbered_as_an_editor_does)
{
    assert_string_equal(LINES_OF("a\r\n\nb"), "1:a|2:|3:b");
    assert_string_equal(LINES_OF("a\rb\r"), "1:a|2:b");
    assert_string_equal(LINES_OF("10%\r20%\nb\n"), "1:10%|1:20%|2:b");
    assert_string_equal(LINES_OF("sh\r: not found\n"), "1:sh\r: not found");
    assert_string_equal(LINES_OF(""), "");
}

TEST(a_byte_order_mark_selects_the_encoding)
{
    assert_string_equal(LINES_OF("\xff\xfe\xe9\0\n\0\x19\x20"), "1:é|2:’");
    assert_string_equal(LINES_OF("\xfe\xff\0a\0\n\0b"), "1:a|2:b");
    assert_string_equal(LINES_OF("\xef\xbb\xbfx\n\xff\xfe"), "1:x|2:\uFFFD\uFFFD");
}

/* The shifts put each byte of the four-byte character at the end of a block in turn. */
TEST(no_character_is_lost_at_the_end_of_a_block)
{
    enum { LINES = 40000 };
    static const struct {
        const char *mark, *feed, *character;
        size_t unit;
    } encodings[] = {{"", "\n", "😀", 1}, {"\xff\xfe", "\n\0", "\x3d\xd8\x00\xde", 2}};
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        for (size_t shift = 0; shift < 5; shift++) {
            Buf log = {.arena = arena};
            buf_add(&log, encodings[i].mark);
            for (size_t n = 0; n < shift + LINES; n++) {
                buf_append(&log, encodings[i].character, n < shift ? 0 : 4);
                buf_append(&log, encodings[i].feed, encodings[i].unit);
            }
            size_t whole = 0;
            LogReader *reader = log_reader_of_bytes(arena, log.data, log.length);
            for (RawLine line; log_reader_next(reader, &line);)
                whole += line.length == 4 && !memcmp(line.bytes, "😀", 4);
            assert_true(log_reader_close(reader, NULL));
            assert_int_equal(whole, LINES);
        }
}

TEST(what_is_no_text_is_refused_by_name)
{
    assert_contains(LINES_OF("\177ELF\2\1"), "cucanary inspect");
    assert_contains(LINES_OF("\3757zXZ"), "xzcat");
}

TEST(dressings_come_off)
{
    assert_string_equal(cleaned("build\tRun make\t2024-05-01T10:00:00.1Z \033[1mld\033[0m  : «x»"), "ld: 'x'");
    assert_string_equal(cleaned("[1,0]<stderr>:web-1  | > [12:00:01] [01;31m[Kerror:[m[K a"), "error: a");
    assert_string_equal(cleaned("warning: gpu-sys@0.1.0: nvcc fatal   : &quot;x&quot;"), "nvcc fatal: 'x'");
    assert_string_equal(cleaned("   12 | #error no"), "12 | #error no");
    assert_string_equal(cleaned("[cudaErrorNoDevice] at start"), "[cudaErrorNoDevice] at start");
}

TEST(blanks_shrink_wherever_they_fall)
{
    const StrList pieces = STRLIST(arena, "a", "bcdefgh", " ", "  ", ":", "\t", "`", "é", "\033[0m");
    for (int round = 0; round < 500; round++) {
        const char *text = cleaned(str_format(arena, "x%s", random_text(pieces, 40)));
        assert_false(str_contains(text, "  ") || str_contains(text, " :") || strpbrk(text, "\t`\033"));
    }
}

static const char *literals_of(const char *expression)
{
    return strlist_join(arena, literals_required(arena, expression), ",");
}

TEST(literals_are_those_that_every_match_holds)
{
    assert_string_equal(literals_of("cannot find -l(?<it>\\S+)"), "cannotfind-l");
    assert_string_equal(literals_of("colou?r (a|b)"), "coloura,colourb,colora,colorb");
    assert_string_equal(literals_of("(?!a long look ahead)ab\\.c[x-z]+(optional words)*"), "ab.c");
    assert_string_equal(literals_of("words|\\d+"), "");
}

TEST(the_prefilter_agrees_with_a_plain_search_however_text_is_cut)
{
    const StrList words = STRLIST(arena, "abcab", "cabba", "bbbbbbbbbbbbbc", "ccac");
    LiteralList literals = {0};
    for (unsigned key = 0; key < words.count; key++)
        VEC_PUSH(arena, &literals, (Literal){words.items[key], key});
    for (int round = 0; round < 300; round++) {
        const char *text = random_text(STRLIST(arena, "a", "B", "c", " ", "x", "bbbbbb"), 80);
        const size_t cut = random_below(strlen(text) + 1);
        LiteralSearch search = {prefilter_new(arena, literals)};
        KeySet found = {0};
        prefilter_feed(&search, text, cut, &found);
        prefilter_feed(&search, text + cut, strlen(text) - cut, &found);
        const char *squeezed = str_lower(arena, str_replace(arena, text, " ", ""));
        for (unsigned key = 0; key < words.count; key++)
            assert_int_equal(found.bits[0] >> key & 1, str_contains(squeezed, words.items[key]));
    }
}

TEST(a_name_that_would_explode_stays_mangled)
{
    char name[512] = "_Z5scalef";
    demangle(name, sizeof name);
    assert_string_equal(name, "scale(float)");
    char *end = stpcpy(name, "_Z1f1A1BIS_S_E");
    for (const char *digit = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit; digit++)
        end = stpcpy(end, str_format(arena, "S0_IS%c_S%c_E", *digit, *digit));
    demangle(name, sizeof name);
    assert_true(str_starts(name, "_Z1f"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(lines_are_numbered_as_an_editor_does),
        UNIT(a_byte_order_mark_selects_the_encoding),
        UNIT(no_character_is_lost_at_the_end_of_a_block),
        UNIT(what_is_no_text_is_refused_by_name),
        UNIT(dressings_come_off),
        UNIT(blanks_shrink_wherever_they_fall),
        UNIT(literals_are_those_that_every_match_holds),
        UNIT(the_prefilter_agrees_with_a_plain_search_however_text_is_cut),
        UNIT(a_name_that_would_explode_stays_mangled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
