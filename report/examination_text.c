#include "report/examination.h"

#include "base/text.h"
#include "report/mpi.h"
#include "report/needs.h"
#include "report/tree.h"

static const char *text_or(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = tree_get_text(object, key);
    return text ? text : otherwise;
}

PRINTF_LIKE(3) static void fact_line(Page *page, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    page_add(page, STYLE_STRONG, "%-14s  ", label);
    page_line(page, "%s", str_vformat(page->arena, format, arguments));
    va_end(arguments);
}

static const char *layout_words(const char *layout)
{
    static const char *const words[][2] = {
        {"nvidia", "NVIDIA's layout"}, {"debian", "Debian packages"}, {"conda", "conda packages"},
        {"pip", "pip wheels"},         {"hpcsdk", "HPC SDK"},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_equal(layout, words[i][0]))
            return words[i][1];
    return "unknown layout";
}

static void page_gpus(Page *page, const json_t *facts)
{
    const json_t *gpus = json_object_get(facts, "gpus"), *driver = json_object_get(facts, "driver"), *gpu;
    StrList kinds = {0};
    size_t index;
    json_array_foreach (gpus, index, gpu)
        strlist_push_new(page->arena, &kinds,
                         str_format(page->arena, "%s (%s%s)", text_or(gpu, "name", "?"), text_or(gpu, "arch", "?"),
                                    json_object_get(gpu, "hidden") ? ", hidden" : ""));
    if (json_is_object(driver))
        fact_line(page, counted(page->arena, json_array_size(gpus), "GPU"), "%s%sdriver %s for CUDA %s%s",
                  strlist_join(page->arena, kinds, ", "), kinds.count ? ", " : "", text_or(driver, "version", "?"),
                  text_or(driver, "cuda", text_or(driver, "cuda_at_least", "?")),
                  json_object_get(driver, "cuda_at_least") ? " or later" : "");
}

void page_toolchain(Page *page, const json_t *report)
{
    const json_t *facts = json_object_get(report, "facts");
    const json_t *nvcc = json_object_get(facts, "nvcc"), *compiler = json_object_get(facts, "host_compiler");
    const char *mpi = mpi_headline(page->arena, json_object_get(facts, "mpi"));
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    if (json_is_object(nvcc))
        fact_line(page, str_format(page->arena, "CUDA %s", text_or(nvcc, "version", "?")), "%s, %s",
                  tree_get_text(nvcc, "path"), layout_words(tree_get_text(nvcc, "layout")));
    else
        fact_line(page, "CUDA", "no nvcc found");
    if (json_is_object(compiler))
        fact_line(page, "Host compiler", "%s %s, %s%s", text_or(compiler, "vendor", "unknown"),
                  text_or(compiler, "version", "version"), tree_get_text(compiler, "path"),
                  json_is_false(json_object_get(compiler, "supported")) ? ", not supported" : "");
    if (mpi)
        fact_line(page, "MPI", "%s", mpi);
    page_gpus(page, facts);
    page_needs(page, report);
}

static void page_files(Page *page, const json_t *facts, const char *key)
{
    const json_t *files = json_object_get(facts, key), *file;
    size_t index;
    json_array_foreach (files, index, file) {
        const char *state =
            json_is_true(json_object_get(file, "damaged")) ? "damaged" : text_or(file, "version", "version unknown");
        fact_line(page, text_or(file, "name", key), "%s%s%s%s", text_or(file, "path", "not found"),
                  tree_get_text(file, "path") ? ", " : "", tree_get_text(file, "path") ? state : "",
                  json_is_true(json_object_get(file, "used")) ? ", used" : "");
    }
}

static void page_list(Page *page, const char *label, const json_t *object, const char *key)
{
    const StrList items = tree_get_texts(page->arena, object, key);
    if (items.count)
        fact_line(page, label, "%s", strlist_join(page->arena, items, " "));
}

void page_all_facts(Page *page, const json_t *report)
{
    const json_t *facts = json_object_get(report, "facts"), *os = json_object_get(facts, "os");
    const json_t *profile = json_object_get(facts, "profile"), *headers = json_object_get(facts, "headers");
    page_toolchain(page, report);
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    fact_line(page, "System", "%s %s, %s, glibc %s", text_or(os, "id", "Linux"), text_or(os, "version", ""),
              text_or(os, "cpu", "?"), text_or(os, "glibc", "unknown"));
    if (json_is_object(profile))
        fact_line(page, "Profile", "%s", text_or(profile, "path", "missing"));
    page_list(page, "  LIBRARIES", profile, "libraries");
    page_list(page, "  INCLUDES", profile, "includes");
    page_files(page, facts, "tools");
    if (json_is_object(headers))
        fact_line(page, "Headers", "%s, %s", tree_get_text(headers, "path"),
                  text_or(headers, "version", "version unknown"));
    page_files(page, facts, "cudadevrt");
    page_files(page, facts, "cudart");
    page_list(page, "Architectures", facts, "archs");
    static const char *const labels[][2] = {{"cc", "C compiler"},
                                            {"cxx", "C++ compiler"},
                                            {"linker", "Linker"},
                                            {"assembler", "Assembler"},
                                            {"cmake", "CMake"}};
    const json_t *tools = json_object_get(facts, "build_tools");
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const json_t *tool = json_object_get(tools, labels[i][0]);
        if (json_is_object(tool))
            fact_line(page, labels[i][1], "%s, %s", tree_get_text(tool, "path"),
                      text_or(tool, "version", "version unknown"));
    }
    if (tree_get_text(tools, "cache"))
        fact_line(page, "Compiler cache", "%s", tree_get_text(tools, "cache"));
}

static void page_commands(Page *page, const json_t *canary)
{
    const json_t *commands = json_object_get(canary, "commands"), *command;
    size_t index;
    json_array_foreach (commands, index, command)
        page_block(page, STYLE_FAINT, "          $ ",
                   text_shell_line(page->arena, tree_array_texts(page->arena, command)));
    if (str_equal(tree_get_text(canary, "status"), "fail"))
        page_block(page, STYLE_PLAIN, "          ", tree_get_text(canary, "output"));
}

static size_t skipped_alike(const json_t *canaries, const char *reason)
{
    size_t index, count = 0;
    const json_t *canary;
    json_array_foreach (canaries, index, canary)
        count +=
            str_equal(tree_get_text(canary, "status"), "skip") && str_equal(tree_get_text(canary, "reason"), reason);
    return count;
}

static void page_canary(Page *page, const json_t *canary)
{
    const char *status = tree_get_text(canary, "status"), *reason = tree_get_text(canary, "reason");
    const bool failed = str_equal(status, "fail"), required = json_is_true(json_object_get(canary, "required"));
    if (failed)
        page_add(page, required ? STYLE_BAD : STYLE_WARN, "  %s", required ? "FAIL" : "warn");
    else
        page_add(page, str_equal(status, "pass") ? STYLE_GOOD : STYLE_FAINT, "  %-4s",
                 str_equal(status, "pass") ? "ok" : "skip");
    page_add(page, STYLE_PLAIN, "  %s", tree_get_text(canary, "title"));
    if (reason && !failed)
        page_add(page, STYLE_FAINT, ": %s", reason);
    page_line(page, "%s", failed && !required ? ": it failed, and is not required" : "");
    page_commands(page, canary);
}

void page_canaries(Page *page, const json_t *report)
{
    const json_t *canaries = json_object_get(report, "canaries"), *canary;
    size_t index;
    if (page->verbosity != VERBOSITY_VERBOSE)
        return;
    page_gap(page);
    json_array_foreach (canaries, index, canary)
        page_canary(page, canary);
}

/* Lists the skipped canaries, so that a pass does not seem to cover them. A canary that needs a failed one is left out:
 * the finding for that failure explains it. */
static void page_not_tried(Page *page, const json_t *canaries)
{
    StrList reasons = {0};
    const json_t *canary;
    size_t index;
    json_array_foreach (canaries, index, canary) {
        const char *reason = tree_get_text(canary, "reason");
        if (!str_equal(tree_get_text(canary, "status"), "skip") || strlist_has(reasons, reason) ||
            str_starts(reason, "needs \""))
            continue;
        const size_t more = skipped_alike(canaries, reason) - 1;
        fact_line(page, reasons.count ? "" : "Not tried", "%s%s: %s", tree_get_text(canary, "title"),
                  more ? str_format(page->arena, ", and %zu more", more) : "", reason);
        strlist_push(page->arena, &reasons, reason);
    }
}

static void page_critical_path(Page *page, const json_t *report)
{
    const json_t *path = json_object_get(report, "critical_path"), *span;
    size_t index;
    page_gap(page);
    page_line(page, "Critical path:");
    json_array_foreach (path, index, span) {
        const double from = json_number_value(json_object_get(span, "from")),
                     to = json_number_value(json_object_get(span, "to"));
        if (to - from >= 0.002)
            page_line(page, "  %6.3f to %6.3f s  %s", from, to, tree_get_text(span, "step"));
    }
}

static size_t passed_among(const json_t *canaries)
{
    size_t index, count = 0;
    const json_t *canary;
    json_array_foreach (canaries, index, canary)
        count += str_equal(tree_get_text(canary, "status"), "pass");
    return count;
}

void page_summary(Page *page, const json_t *report)
{
    const StrList ignored = tree_get_texts(page->arena, report, "ignored");
    const size_t passed = passed_among(json_object_get(report, "canaries"));
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    if (page->verbosity == VERBOSITY_VERBOSE && json_object_get(report, "critical_path"))
        page_critical_path(page, report);
    page_gap(page);
    page_checked(page, report);
    page_tally(page, report);
    if (ignored.count)
        page_add(page, STYLE_PLAIN, " (the policy ignores %s)", strlist_join(page->arena, ignored, ", "));
    if (passed)
        page_add(page, STYLE_PLAIN, ", %s passed%s", counted(page->arena, passed, "check"),
                 page->verbosity == VERBOSITY_VERBOSE ? "" : " (-v lists them)");
    page_line(page, ", %.1f s", json_number_value(json_object_get(report, "seconds")));
    page_project_doubt(page, report);
}

void page_examination(Page *page, const json_t *report)
{
    const json_t *replayed = json_object_get(report, "replayed");
    if (replayed && page->verbosity > VERBOSITY_QUIET)
        page_line(page, "This is a capture, not this machine. Its findings %s.",
                  json_is_true(json_object_get(replayed, "same_findings")) ? "are as when it was saved"
                                                                           : "have changed since it was saved");
    const bool failed = str_equal(tree_get_text(report, "verdict"), "fail");
    if (failed && page->verbosity == VERBOSITY_NORMAL) {
        page_findings(page, report);
        page_gap(page);
        page_toolchain(page, report);
    } else {
        if (page->verbosity == VERBOSITY_VERBOSE)
            page_all_facts(page, report);
        else
            page_toolchain(page, report);
        if (page->verbosity == VERBOSITY_NORMAL)
            page_not_tried(page, json_object_get(report, "canaries"));
        page_canaries(page, report);
        page_findings(page, report);
    }
    page_summary(page, report);
}
