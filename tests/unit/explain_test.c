/* How `explain` reads a log: which error is the cause, what follows from it, and how the command ended. */
#include "logs.h"

#include "diagnose/log/confirm.h"
#include "diagnose/signature.h"

TEST(consequences_fold_under_their_cause)
{
    const Explanation explanation = explain(file_text(arena, "tests/logs/lost-exec-bit/generator-permission.log"));
    assert_int_equal(explanation.causes.count, 1);
    assert_int_equal(explanation.causes.items[0].line, 19);
    assert_int_equal(explanation.causes.items[0].followers, 4);
}

TEST(independent_causes_are_all_reported_with_readable_symbols)
{
    const Explanation explanation = explain(file_text(arena, "tests/logs/mpi-cxx-bindings/offload-mpi.log"));
    assert_int_equal(explanation.causes.count, 2);
    assert_true(strlist_has(explanation.causes.items[0].subjects, "MPI::Layout::Width()"));
    assert_int_equal(explanation.causes.items[1].rule->id, FINDING_OFFLOAD_MATH_MISSING);
}

TEST(a_passing_log_keeps_its_warning)
{
    const Explanation explanation = explain("nvlink warning : SM Arch ('sm_52') not found in 'a.o'\n");
    assert_false(explanation.failed);
    assert_int_equal(explanation.causes.items[0].rule->id, FINDING_DLINK_ARCH_MISMATCH);
    assert_false(explanation.causes.items[0].is_error);
}

TEST(a_message_is_found_anywhere_in_a_long_line)
{
    for (int round = 0; round < 20; round++) {
        Buf log = {.arena = arena};
        buf_add(&log, "first\n");
        const size_t length = (round % 2 ? 40 : 1) * LOG_PIECE_LIMIT - random_below(60);
        while (log.length < length)
            buf_add(&log, round % 4 < 2 ? "x" : "-Ia ");
        buf_add(&log, " nvcc fatal : Unsupported gpu architecture 'compute_30' and more");
        const Explanation explanation = explain(buf_text(&log));
        assert_string_equal(verdict(explanation), "arch-removed");
        assert_int_equal(explanation.causes.items[0].line, 2);
        assert_contains(explanation.causes.items[0].text, "compute_30");
    }
}

TEST(random_text_never_breaks_the_explanation)
{
    const StrList pieces = STRLIST(arena, "\n", "\r", " ", ":", "'", "\033[", "[", "\xe2\x80", "\t", "|", "> ", "#1",
                                   "error: ", "warning: ", "undefined reference to ", "_Z", "cudaMalloc", "a.c:1",
                                   "configure:1: checking ", "configure:1: error: ", "make: *** [a] Error 1",
                                   "Successfully installed ", "..............................");
    for (int round = 0; round < 150; round++) {
        const Explanation explanation = explain(random_text(pieces, 300));
        assert_int_equal(explanation.failed, explanation.causes.count && explanation.causes.items[0].is_error);
        VEC_EACH (cause, explanation.causes)
            assert_true(cause->line >= 1 && cause->line <= explanation.lines && cause->followers >= 0);
    }
}

TEST(a_log_leaves_nothing_behind_for_the_next)
{
    const CaseList cases = read_cases();
    VEC_EACH (each, cases) {
        const char *first = verdict(explain(each->text));
        assert_string_equal(verdict(explain(each->text)), first);
    }
}

TEST(a_canary_is_judged_only_for_toolchain_faults)
{
    SignatureMatch match;
    assert_true(signature_judge(arena, "note\nsh: 1: cicc: not found\n", &match));
    assert_int_equal(match.id, FINDING_TOOLKIT_TOOL_MISSING);
    assert_string_equal(match.line, "sh: 1: cicc: not found");
    assert_false(signature_judge(arena, "a.cu(1): error: expected a \";\"\n", &match));
    assert_false(signature_judge(arena, "", &match));
}

TEST(only_a_related_fault_confirms_a_cause)
{
    const Explanation explanation = explain("nvlink error : Undefined reference to 'cudaLaunchDeviceV2' in 'a.o'\n");
    Findings machine = {.arena = arena};
    finding_add(&machine, FINDING_MPI_LAUNCHER_MISMATCH, SEVERITY_ERROR, "unrelated");
    assert_null(confirm_cause(explanation.causes.items, &machine));
    const Finding *alternative = finding_add(&machine, FINDING_MIXED_TOOLKITS, SEVERITY_ERROR, "related");
    assert_ptr_equal(confirm_cause(explanation.causes.items, &machine), alternative);
}

static Explanation explain_status(const char *text, int status)
{
    Explanation explanation;
    assert_true(log_explain_status(arena, log_reader_of_bytes(arena, text, strlen(text)), status, &explanation, NULL));
    return explanation;
}

TEST(success_is_claimed_only_on_evidence)
{
    assert_int_equal(explain("[100%] Built target app\n").outcome, OUTCOME_SUCCEEDED);
    assert_int_equal(explain("a.c:1:2: warning: unused variable 'x'\n").outcome, OUTCOME_WARNED);
    const StrList doubtful = STRLIST(arena, "", "\x91q\xf3 zz\x07\n", "[ 40%] Built target part\n",
                                     "-- Build files have been written to: /b\n[  5%] Building CUDA object a.o\n",
                                     "[100%] Built target app\nthe solver could not start\nbye\n");
    VEC_EACH (log, doubtful)
        assert_int_equal(explain(*log).outcome, OUTCOME_UNKNOWN);
}

TEST(grave_words_are_a_failure_only_in_the_last_line)
{
    assert_string_equal(verdict(explain("Unable to reach the server\n")), "unrecognised");
    assert_string_equal(verdict(explain("Unable to reach the server\nUsing the cache\n")), "pass");
    assert_string_equal(verdict(explain("A CUDA device was requested, but none is there\n")), "gpu-not-found");
}

TEST(the_exit_status_decides_the_outcome)
{
    const Explanation killed = explain_status("step 1\nthe solver could not start\nbye\n", 137);
    assert_string_equal(verdict(killed), "unrecognised");
    assert_int_equal(killed.causes.items[0].line, 2);
    assert_contains(killed.causes.items[0].note, "signal 9");
    const Explanation survived = explain_status("sh: 1: nvcc: not found\n", 0);
    assert_int_equal(survived.outcome, OUTCOME_SUCCEEDED);
    assert_false(survived.causes.items[0].is_error);
}

TEST(a_failure_has_its_layer_whatever_its_cause)
{
    static const struct {
        const char *log, *layer;
    } cases[] = {
        {"fatal: unable to access 'https://example.org/': Could not resolve host: example.org\n", "download"},
        {"ERROR: No matching distribution found for boxes\n", "packaging"},
        {"CMake Error at a.cmake:1 (message):\n  a.cu:1:2: error: #error -- unsupported GNU version!\n", "configure"},
        {"a.cu(1): error: expected a \";\"\n", "compile"},
        {"nvlink error   : Multiple definition of 'f' in 'b.o', first defined in 'a.o'\n", "device-link"},
        {"/usr/bin/ld: cannot find -lcufft\n", "link"},
        {"sh: 1: strip2: not found\ncollect2: error: ld returned 1 exit status\n", "link"},
        {"ImportError: a.so: undefined symbol: f\n", "load"},
        {"CUDA error 802\n", "driver"},
        {"CUDA error 700\n", "kernel"},
        {"srun: error: something new\n", "mpi-launch"},
        {"a.c:1 UCX ERROR something new\n", "mpi-transport"},
        {"Segmentation fault (core dumped)\n", "program"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(layer_name(first_cause(cases[i].log).layer), cases[i].layer);
}

TEST(a_worker_s_prefix_does_not_hide_a_traceback)
{
    const char *traceback = "\nTraceback (most recent call last):\n  File \"serve.py\", line 7, in load\n"
                            "    raise ValueError(reason)\nValueError: the context is too long";
    const char *log = str_replace(arena, traceback, "\n", "\n(Engine pid=41) ERROR 02-27 18:44:50 [core.py:93] ");
    assert_string_equal(first_cause(log).text, "ValueError: the context is too long");
    assert_string_equal(first_cause(log).rule->name, "not-toolchain");
}

TEST(a_cmake_message_is_quoted_with_its_body)
{
    assert_contains(
        first_cause("CMake Error at a.cmake:1 (message):\n  The moon is\n\n  in the wrong phase\n-- Done\n").text,
        "(message): The moon is in the wrong phase");
}

TEST(a_docker_step_that_ended_well_is_not_the_cause)
{
    const char *survived = "probe.c:1:10: fatal error: zlib.h: No such file or directory";
    const char *fatal = "nvcc fatal   : Unsupported gpu architecture 'compute_35'";
    const StrList logs =
        STRLIST(arena, str_format(arena, "#7 0.31 %s\n#8 0.52 %s\n#7 DONE 0.4s\n", survived, fatal),
                str_format(arena, "Step 2/4 : RUN ./probe || true\n%s\nStep 3/4 : RUN make\n%s\n", survived, fatal));
    VEC_EACH (log, logs) {
        assert_string_equal(verdict(explain(*log)), "arch-removed");
        assert_int_equal(explain(*log).causes.count, 1);
    }
    assert_string_equal(verdict(explain(str_format(arena, "#7 0.31 %s\n#8 DONE 0.4s\n", survived))), "not-toolchain");
}

/* Past a thousand messages, results come from a cache. */
TEST(a_new_cause_is_found_after_thousands_of_errors)
{
    static const struct {
        const char *repeated, *last, *id;
    } cases[] = {
        {"a%d.cpp:(.text+0x%d): undefined reference to `solve'", "a.cpp:(.text+0x1): undefined reference to `MPI_Send'",
         "mpi-not-linked"},
        {"a%d.cu(%d): error: identifier \"_Float32\" is undefined",
         "/usr/include/stdlib.h(1): error: identifier \"_Float32\" is undefined", "glibc-floatn"},
        {"a%d.cu(%d): error: too few arguments in function call\n  solve(1);",
         "a.cu(1): error: too few arguments in function call\n  cuCtxCreate(&c, 0, d);", "cuda-api-removed"},
        {"a%d.cu:%d: CUDA error 700", "a.cu:1: CUDA error 209", "no-kernel-image"},
    };
    enum { REPEATS = 3000 };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buf log = {.arena = arena};
        for (int n = 0; n < REPEATS; n++)
            buf_format(&log, "%s\n", str_replace(arena, cases[i].repeated, "%d", str_format(arena, "%d", n)));
        buf_format(&log, "make: *** [all] Error 1\n%s\n", cases[i].last);
        const Explanation explanation = explain(buf_text(&log));
        bool found = false;
        long lines = 0;
        VEC_EACH (cause, explanation.causes) {
            found |= str_equal(cause->rule->name, cases[i].id);
            lines += 1 + cause->followers;
        }
        if (!found)
            fail_msg("%s was lost", cases[i].id);
        assert_int_equal(lines, REPEATS + 2);
    }
}

TEST(lines_of_equal_length_stay_apart)
{
    const LogCause cause = first_cause("/usr/bin/ld: solver/first.o: undefined reference to symbol H5Fopen\n"
                                       "collect2: error: ld returned 1 exit status, and more that follows.\n");
    assert_string_equal(cause.subjects.items[0], "H5Fopen");
    assert_false(str_contains(cause.text, "collect2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(consequences_fold_under_their_cause),
        UNIT(independent_causes_are_all_reported_with_readable_symbols),
        UNIT(a_passing_log_keeps_its_warning),
        UNIT(a_message_is_found_anywhere_in_a_long_line),
        UNIT(random_text_never_breaks_the_explanation),
        UNIT(a_log_leaves_nothing_behind_for_the_next),
        UNIT(a_canary_is_judged_only_for_toolchain_faults),
        UNIT(only_a_related_fault_confirms_a_cause),
        UNIT(success_is_claimed_only_on_evidence),
        UNIT(grave_words_are_a_failure_only_in_the_last_line),
        UNIT(the_exit_status_decides_the_outcome),
        UNIT(a_failure_has_its_layer_whatever_its_cause),
        UNIT(a_worker_s_prefix_does_not_hide_a_traceback),
        UNIT(a_cmake_message_is_quoted_with_its_body),
        UNIT(a_docker_step_that_ended_well_is_not_the_cause),
        UNIT(a_new_cause_is_found_after_thousands_of_errors),
        UNIT(lines_of_equal_length_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
