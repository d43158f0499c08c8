#include "cli/output.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "report/formats.h"
#include "report/redact.h"
#include "report/tree.h"
#include "report/wrap.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_YAML,
    FORMAT_JUNIT,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_PROMETHEUS
} Format;

static const char *const format_names[] = {"text", "json", "yaml", "junit", "markdown", "html", "prometheus"};

/* FORMAT_TEXT for NULL or an unknown name. */
static Format format_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(format_names); i++)
        if (str_equal(name, format_names[i]))
            return (Format)i;
    return FORMAT_TEXT;
}

static const char *output_file(const Invocation *invocation)
{
    return str_equal(invocation->options.output, "-") ? NULL : invocation->options.output;
}

static int output_stream(const Invocation *invocation)
{
    const Subcommand *subcommand = invocation->subcommand;
    const bool is_taken =
        subcommand && ((subcommand->wraps_program && !invocation->options.dry_run) || subcommand->prints_product);
    return is_taken && !invocation->options.help && !invocation->options.version ? STDERR_FILENO : STDOUT_FILENO;
}

/* A report may go into the folder of --out, which the command is yet to make. */
static bool is_in_new_folder(const Invocation *invocation, const char *file)
{
    Arena *arena = invocation->arena;
    const char *folder = path_absolute(arena, path_parent(arena, file));
    return invocation->options.out && !invocation->options.dry_run && !path_exists(folder) &&
           path_is_inside(path_absolute(arena, invocation->options.out), folder);
}

static bool can_write(Invocation *invocation, const char *file)
{
    if (path_is_folder(file))
        return error_set(&invocation->error, ERROR_SYSTEM, "cannot write '%s': it is a folder", file);
    return !file || is_in_new_folder(invocation, file) ||
           access(path_exists(file) ? file : path_parent(invocation->arena, file), W_OK) == 0 ||
           error_errno(&invocation->error, ERROR_SYSTEM, "cannot write '%s'", file);
}

bool output_check_options(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    if (options->format && !str_equal(options->format, format_names[format_named(options->format)]))
        return error_set(&invocation->error, ERROR_INPUT,
                         "unknown format '%s': choose text, json, yaml, junit, markdown, html or prometheus",
                         options->format);
    if (options->color && !strlist_has(STRLIST(arena, "auto", "always", "never"), options->color))
        return error_set(&invocation->error, ERROR_INPUT, "unknown --color '%s': choose auto, always or never",
                         options->color);
    if (!can_write(invocation, output_file(invocation))) {
        invocation->options.output = NULL;
        return false;
    }
    return can_write(invocation, options->capture);
}

static bool is_capable_terminal(const Invocation *invocation, int descriptor)
{
    return isatty(descriptor) && !str_equal(env_get(invocation->env, "TERM"), "dumb");
}

bool output_wants_progress(const Invocation *invocation)
{
    return !invocation->options.quiet && is_capable_terminal(invocation, STDERR_FILENO);
}

bool output_wants_commentary(const Invocation *invocation)
{
    const Options *options = &invocation->options;
    return !options->quiet &&
           (isatty(STDERR_FILENO) || (!output_file(invocation) && format_named(options->format) == FORMAT_TEXT));
}

static size_t columns_of(int descriptor)
{
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

size_t output_width(const Invocation *invocation)
{
    return output_file(invocation) ? 0 : columns_of(output_stream(invocation));
}

/* Remarks come through callbacks that have no context. */
static const Invocation *current_invocation;

void output_start(const Invocation *invocation)
{
    current_invocation = invocation;
}

static void conceal(Arena *arena, const Invocation *invocation, json_t *tree)
{
    report_hide_secrets(arena, tree, invocation->env);
    if (invocation->options.redact)
        report_redact(arena, tree, invocation->env, invocation_nodes(invocation), REDACT_TO_READ);
}

/* A text as it would stand in the report. */
static const char *concealed(Arena *arena, const char *text)
{
    json_t *tree = tree_kept_by(arena, json_pack("{so so}", "text", tree_text(text), "host",
                                                 tree_text(tree_get_text(current_invocation->report, "host"))));
    conceal(arena, current_invocation, tree);
    return tree_get_text(tree, "text");
}

static void print_line(Arena *arena, const char *prefix, const char *line)
{
    line = str_format(arena, "%s%s", prefix, text_printable(arena, line));
    fprintf(stderr, "%s\n", line_wrapped(arena, line, columns_of(STDERR_FILENO)));
}

void output_remark(const char *prefix, const char *line)
{
    Arena *arena = arena_new();
    print_line(arena, prefix, concealed(arena, line));
    arena_free(arena);
}

static bool wants_colour(const Invocation *invocation)
{
    const char *when = invocation->options.color;
    if (when && !str_equal(when, "auto"))
        return str_equal(when, "always");
    return !output_file(invocation) && str_is_empty(env_get(invocation->env, "NO_COLOR")) &&
           is_capable_terminal(invocation, output_stream(invocation));
}

bool output_to_file(Arena *arena, const char *path, const char *text, Error *error)
{
    /* A saved report is replaced whole. A device, a pipe or a link is written through. */
    const bool plain = !path_link_target(arena, path) && (path_is_file(path) || !path_exists(path));
    if (plain && access(path_parent(arena, path), W_OK) == 0) {
        if (file_replace(arena, path, text, FILE_MODE_DATA, NULL))
            return true;
        /* Writing through would empty the old report, and then fail too. */
        if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)
            return error_errno(error, ERROR_SYSTEM, "cannot write '%s'", path);
    }
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, FILE_MODE_DATA);
    const bool written = descriptor >= 0 && file_write_all(descriptor, text, strlen(text));
    return file_close_after(descriptor, written) || error_errno(error, ERROR_SYSTEM, "cannot write '%s'", path);
}

static void print_lines(Arena *arena, const char *message)
{
    const StrList lines = str_split(arena, message, "\n");
    VEC_EACH (line, lines)
        print_line(arena, line == lines.items ? "cucanary: " : "  ", *line);
}

static void print_error(Arena *arena, const char *message)
{
    print_lines(arena, concealed(arena, message));
}

void output_lock_wait(const char *path, int longest_seconds)
{
    Arena *arena = arena_new();
    print_error(arena, str_format(arena, "waiting up to %d minutes for another program's lock on '%s'",
                                  longest_seconds / 60, path));
    arena_free(arena);
}

Status output_text(Invocation *invocation, const char *text)
{
    Error error = {0};
    const char *file = output_file(invocation);
    if (file && is_in_new_folder(invocation, file))
        folder_make(invocation->arena, path_parent(invocation->arena, file), NULL);
    if (file)
        output_to_file(invocation->arena, file, text, &error);
    else if (!file_write_all(output_stream(invocation), text, strlen(text)))
        error_errno(&error, ERROR_SYSTEM, "cannot write to standard output");
    if (error.kind)
        print_error(invocation->arena, error.message);
    return error.kind ? STATUS_NO_VERDICT : STATUS_OK;
}

static bool output_product(Invocation *invocation)
{
    Error error = {0};
    if (!invocation->product || file_write_all(STDOUT_FILENO, invocation->product, strlen(invocation->product)))
        return true;
    error_errno(&error, ERROR_SYSTEM, "cannot write to standard output");
    print_error(invocation->arena, error.message);
    return false;
}

static const char *render_text(const Invocation *invocation, bool colour)
{
    const Options *options = &invocation->options;
    Page page = {
        .arena = invocation->arena,
        .text = {.arena = invocation->arena},
        .colour = colour,
        .width = output_width(invocation),
        .verbosity = options->quiet     ? VERBOSITY_QUIET
                     : options->verbose ? VERBOSITY_VERBOSE
                                        : VERBOSITY_NORMAL,
    };
    invocation->subcommand->render(&page, invocation->report);
    return buf_text(&page.text);
}

/* NULL for a stream, which a shell may have sent to any file. */
static const char *output_name(const Invocation *invocation)
{
    const char *file = output_file(invocation);
    return file && !str_starts(file, "/dev/") ? concealed(invocation->arena, path_name(file)) : NULL;
}

static const char *render(const Invocation *invocation, Format format)
{
    Arena *arena = invocation->arena;
    const json_t *report = invocation->report;
    switch (format) {
    case FORMAT_JSON:
        return format_json(arena, report);
    case FORMAT_YAML:
        return format_yaml(arena, report);
    case FORMAT_JUNIT:
        return format_junit(arena, report);
    case FORMAT_PROMETHEUS:
        return format_prometheus(arena, report, invocation->subcommand ? invocation->subcommand->name : "",
                                 output_name(invocation));
    case FORMAT_MARKDOWN:
        return format_markdown(arena, report, invocation->error.kind ? NULL : render_text(invocation, false));
    case FORMAT_HTML:
        return format_html(arena, report, invocation->error.kind ? NULL : render_text(invocation, false));
    case FORMAT_TEXT:
        break;
    }
    return render_text(invocation, wants_colour(invocation));
}

Status output_report(Invocation *invocation, Status status)
{
    Arena *arena = invocation->arena;
    const Format format = format_named(invocation->options.format);
    const bool failed = invocation->error.kind != ERROR_NONE;
    /* A dry run still shows its diff when the real run would fail, as for a profile that is read-only. */
    if (failed && format == FORMAT_TEXT && json_object_get(invocation->report, "diff"))
        output_text(invocation, concealed(arena, tree_get_text(invocation->report, "diff")));
    if (failed) {
        json_decref(invocation->report);
        invocation->report =
            json_pack("{si so}", "schema", REPORT_SCHEMA, "error", tree_text(invocation->error.message));
        status = error_status(invocation);
    }
    conceal(arena, invocation, invocation->report);
    if (failed)
        print_lines(arena, tree_get_text(invocation->report, "error"));
    if (failed && format == FORMAT_TEXT)
        return status;
    const char *text = render(invocation, format);
    const bool written = output_text(invocation, text) == STATUS_OK && (failed || output_product(invocation));
    if (!failed && tree_get_text(invocation->report, "error"))
        print_lines(arena, tree_get_text(invocation->report, "error"));
    return written ? status : STATUS_NO_VERDICT;
}
