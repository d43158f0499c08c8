/* The catalogue's signatures name the cause of every sample log, however it was coloured, prefixed or wrapped. */
#include "logs.h"

#include "diagnose/log/signatures.h"

typedef void Dressing(Buf *out, const char *line, size_t number);

static void bare(Buf *out, const char *line, size_t number)
{
    (void)number;
    buf_format(out, "%s\n", line);
}

static void coloured_ci(Buf *out, const char *line, size_t number)
{
    line = str_replace(arena, line, "error:", "\033[01;31m\033[Kerror:\033[m\033[K");
    buf_format(out, "%s2024-05-01T10:00:%02zu.1234567Z #12 %zu.25 \033[91m%s\033[0m\r\n",
               number == 1 ? "\xef\xbb\xbf" : "", number % 60, number, line);
}

static void cargo_among_jobs(Buf *out, const char *line, size_t number)
{
    buf_format(out, "  cargo:warning=%s\n", line);
    if (strlen(line) < 50 && number % 2)
        buf_add(out, "[ 42%] Building C object lib/CMakeFiles/\xff\xfe.dir/a.c.o\n");
}

static void mailed(Buf *out, const char *line, size_t number)
{
    (void)number;
    size_t column = 0;
    const StrList words = str_split(arena, line, " ");
    buf_add(out, ">");
    VEC_EACH (word, words) {
        const bool wraps = column && column + strlen(*word) > 70;
        buf_format(out, "%s %s", wraps ? "\n>" : "", *word);
        column = (wraps ? 0 : column) + 1 + strlen(*word);
    }
    buf_add(out, "\n");
}

static void spack(Buf *out, const char *line, size_t number)
{
    buf_format(out, "  >> %-6zu ", number);
    for (size_t column = 0; *line; line++) {
        if ((*line & 0xc0) != 0x80 && column++ == 88) {
            buf_add(out, "\n            ");
            column = 1;
        }
        buf_add_char(out, *line);
    }
    buf_add(out, "\n");
}

static void assert_causes_survive(Dressing *dress)
{
    size_t misses = 0;
    const CaseList cases = read_cases();
    VEC_EACH (each, cases) {
        Buf log = {.arena = arena};
        const StrList lines = str_fields(arena, each->text, '\n');
        for (size_t i = 0; i < lines.count; i++)
            dress(&log, lines.items[i], i + 1);
        const Explanation explanation = explain(buf_text(&log));
        if (!str_equal(verdict(explanation), each->id)) {
            print_error("%s: %s: %s\n", each->name, verdict(explanation),
                        explanation.failed ? explanation.causes.items[0].text : "");
            misses++;
        }
    }
    assert_int_equal(misses, 0);
}

TEST(every_log_gives_its_cause)
{
    assert_causes_survive(bare);
}

TEST(colours_ci_prefixes_and_crlf_change_nothing)
{
    assert_causes_survive(coloured_ci);
}

TEST(cargo_and_other_jobs_change_nothing)
{
    assert_causes_survive(cargo_among_jobs);
}

TEST(wrapping_by_mail_changes_nothing)
{
    assert_causes_survive(mailed);
}

TEST(wrapping_by_spack_changes_nothing)
{
    assert_causes_survive(spack);
}

TEST(every_pattern_compiles)
{
    Signatures *signatures = signatures_all();
    const char *complaint = pattern_pool_check(signatures->patterns);
    if (complaint)
        fail_msg("%s", complaint);
}

/* A wording whose only literal is on every command line would slow all logs down tenfold. */
TEST(an_ordinary_command_wakes_no_signature)
{
    Signatures *signatures = signatures_all();
    const char *line = "Building CUDA object a.cu.o /usr/local/cuda/bin/nvcc -ccbin /usr/bin/x86_64-linux-gnu-g++ "
                       "-I/usr/include/mpi -L/opt/lib -Werror -pthread -gencode arch=compute_80,code=sm_80 -lcudart "
                       "-lmpi python make a.cpp:1:2: warning: unused variable note: ptxas info: Used 8 registers";
    KeySet keys = {0};
    prefilter_feed(&(LiteralSearch){signatures->prefilter}, line, strlen(line), &keys);
    for (size_t key = 0; key < signatures->wordings.count; key++) {
        const Wording *wording = &signatures->wordings.items[key];
        const bool seen_once = !wording->message->tool &&
                               wording->message->signatures.items[0]->role == SIGNATURE_CLUE &&
                               pattern_find(wording->pattern, line, strlen(line), NULL);
        if (keys.bits[key / 64] >> key % 64 & 1 && !seen_once)
            fail_msg("woken by %s", strlist_join(arena, pattern_literals(wording->pattern), ", "));
    }
}

/* There are more than 64 clues, so some lie in the upper word of a ClueSet. */
TEST(a_clue_makes_a_signature_more_specific_wherever_it_is_listed)
{
    Signatures *signatures = signatures_all();
    size_t in_upper_word = 0;
    VEC_EACH (signature, signatures->of_records) {
        in_upper_word += (*signature)->when >> 64 != 0;
        VEC_EACH (other, signatures->of_records)
            if ((*signature)->when && !(*other)->when && (*other)->rule == (*signature)->rule)
                assert_true((*signature)->specificity > (*other)->specificity);
    }
    assert_true(in_upper_word > 0);
}

TEST(every_fault_with_a_signature_has_a_log)
{
    StrList ids = {0};
    const CaseList cases = read_cases();
    VEC_EACH (each, cases)
        strlist_push(arena, &ids, each->id);
    for (FindingId id = 0; id < FINDING_COUNT; id++)
        if (catalogue_rule(id)->signatures && !strlist_has(ids, catalogue_rule(id)->name))
            fail_msg("no log in tests/logs shows %s", catalogue_rule(id)->name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(every_log_gives_its_cause),
        UNIT(colours_ci_prefixes_and_crlf_change_nothing),
        UNIT(cargo_and_other_jobs_change_nothing),
        UNIT(wrapping_by_mail_changes_nothing),
        UNIT(wrapping_by_spack_changes_nothing),
        UNIT(every_pattern_compiles),
        UNIT(an_ordinary_command_wakes_no_signature),
        UNIT(a_clue_makes_a_signature_more_specific_wherever_it_is_listed),
        UNIT(every_fault_with_a_signature_has_a_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
