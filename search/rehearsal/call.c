#include "search/rehearsal/call.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "search/step.h"

#include <string.h>

#define DEVICE_CODE_ONLY "-ptx -cubin -fatbin --ptx --cubin --fatbin"
#define COMPILES "-c -dc -dw --compile --device-c --device-w " DEVICE_CODE_ONLY
#define MAKES_NO_OBJECT                                                                                                \
    "-E -S -MG -fmodule* -fsyntax-only -optix-ir --optix-ir -cuda --cuda --preprocess -run --run -dryrun --dryrun"
#define COMPILES_RDC "-dc --device-c"
#define LISTS_DEPENDENCIES "-M -MM --generate-dependencies --generate-nonsystem-dependencies"
#define ADDS_DEPENDENCIES "-MD -MMD --generate-*dependencies-with-compile"

bool compiler_in_shell(Interception *shell)
{
    Arena *arena = shell->arena;
    Program *program = &shell->program;
    const StrList argv = program->argv;
    if (argv.count != 3 || !str_equal(argv.items[0], "/bin/sh") || !str_equal(argv.items[1], "-c") ||
        strpbrk(argv.items[2], "$`|<>;*?{}()~#\n"))
        return false;
    StrList words = text_shell_split(arena, argv.items[2]);
    const bool moves =
        words.count > 3 && str_equal(words.items[0], "cd") && *words.items[1] == '/' && str_equal(words.items[2], "&&");
    if (moves) {
        program->folder = words.items[1];
        words = (StrList){words.items + 3, words.count - 3};
    }
    if (!words.count || *words.items[0] != '/' || !program_is_compiler(words.items[0]) ||
        !path_is_program(words.items[0]) || strchr(strlist_join(arena, words, " "), '&'))
        return false;
    program->argv = words;
    program->path = path_join(arena, path_real(arena, path_parent(arena, words.items[0])), path_name(words.items[0]));
    return true;
}

static StrList with_response_files(const Interception *interception)
{
    Arena *arena = interception->arena;
    const StrList argv = interception->program.argv;
    StrList words = {0};
    for (size_t at = 0; at < argv.count; at++) {
        const char *word = argv.items[at];
        const bool is_apart = at + 1 < argv.count && str_fits(word, "-optf --options-file");
        const char *name = is_apart                                     ? argv.items[at + 1]
                           : str_fits(word, "-optf=* --options-file=*") ? str_after(word, "=")
                           : str_starts(word, "@")                      ? word + 1
                                                                        : NULL;
        const char *text = name ? file_text(arena, interception_find(interception, name).stored) : NULL;
        strlist_extend(arena, &words, text ? text_shell_split(arena, text) : STRLIST(arena, word));
        if (text && is_apart)
            at++;
    }
    return words;
}

static bool has_word(StrList words, const char *patterns)
{
    for (size_t at = 1; at < words.count; at += option_length(words, at))
        if (str_fits(words.items[at], patterns))
            return true;
    return false;
}

static const char *without_suffix(Arena *arena, const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? str_slice(arena, path, (size_t)(dot - path)) : path;
}

static Product product_of(const CompilerCall *call)
{
    if (has_word(call->words, MAKES_NO_OBJECT) || str_fits(call->output, "*.gch *.pch /dev/*") ||
        strlist_has(call->words, "-") || (!call->output && has_word(call->words, DEVICE_CODE_ONLY)))
        return MAKES_OTHER;
    if (has_word(call->words, LISTS_DEPENDENCIES))
        return call->sources.count == 1 ? MAKES_DEPENDENCIES : MAKES_OTHER;
    if (has_word(call->words, COMPILES))
        return call->sources.count == 1 ? MAKES_OBJECT : MAKES_OTHER;
    return call->sources.count || call->inputs.count ? MAKES_LINK : MAKES_OTHER;
}

static void read_output_option(CompilerCall *call, const char *option)
{
    Arena *arena = call->interception->arena;
    const char *output =
        str_fits(option, "-o* --output-file*") ? str_capture(arena, option, "^(?:-o|--output-file)[ =]?(.+)") : NULL;
    const char *dependencies =
        output ? NULL : str_capture(arena, option, "^(?:-MF[ =]?|--dependency-output[ =]|-Wp,-MM?D,)([^,]+)");
    call->output = output ? output : call->output;
    call->dependency_file = dependencies ? dependencies : call->dependency_file;
}

static void add_default_outputs(CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    if (!call->output && call->product == MAKES_OBJECT)
        call->output = str_format(arena, "%s.o", without_suffix(arena, path_name(call->sources.items[0])));
    if (!call->dependency_file && call->output && has_word(call->words, ADDS_DEPENDENCIES))
        call->dependency_file = str_format(arena, "%s.d", without_suffix(arena, call->output));
}

CompilerCall compiler_call_read(Interception *interception)
{
    Arena *arena = interception->arena;
    CompilerCall call = {interception, with_response_files(interception)};
    const StrList options = options_grouped(arena, (StrList){call.words.items + 1, call.words.count - 1});
    StrList kind = STRLIST(arena, interception->program.path);
    VEC_EACH (option, options) {
        const bool is_operand = **option != '-', is_object = is_operand && str_fits(*option, "*.o *.obj");
        if (word_is_source(*option)) {
            strlist_push(arena, &call.sources, *option);
            strlist_push_new(arena, &kind, strrchr(*option, '.'));
        } else if (option_has(*option, OPTION_OUTPUT)) {
            read_output_option(&call, *option);
        } else if (!is_object) {
            strlist_push(arena, &kind, *option);
        }
        if (is_object || (is_operand && str_fits(*option, "*.a *.so *.so.*")))
            strlist_push(arena, &call.inputs, *option);
    }
    /* With -odir the output is not where its option says. */
    call.product = has_word(call.words, "-odir* --output-directory*") ? MAKES_OTHER : product_of(&call);
    add_default_outputs(&call);
    /* A flag may name the source, as -DFILE_NAME=solver and -frandom-seed=solver.o do. */
    VEC_EACH (option, kind)
        if (call.sources.count == 1 && str_fits(*option, "-[Df]*=*"))
            *option = text_replace_name(arena, *option, without_suffix(arena, path_name(call.sources.items[0])), "");
    call.kind = strlist_join(arena, kind, " ");
    return call;
}

static StrList without_outputs(Arena *arena, StrList argv)
{
    StrList words = STRLIST(arena, argv.items[0]);
    for (size_t at = 1, length; at < argv.count; at += length) {
        length = option_length(argv, at);
        const StrList option = {argv.items + at, length};
        if (!str_fits(argv.items[at], COMPILES " " ADDS_DEPENDENCIES) &&
            !option_has(strlist_join(arena, option, " "), OPTION_OUTPUT))
            strlist_extend(arena, &words, option);
    }
    return words;
}

/* nvcc refuses -E for more than one architecture, and takes -M. */
StrList compiler_call_preprocessing(const CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    const StrList argv = call->interception->program.argv;
    const StrList as_given = without_outputs(arena, argv), in_full = without_outputs(arena, call->words);
    /* A response file may be long, so it stays one word unless it holds an option such as -MD. */
    StrList words = argv.count - as_given.count == call->words.count - in_full.count ? as_given : in_full;
    STRLIST_ADD(arena, &words, "-M", "-o", "/dev/null", has_word(call->words, COMPILES_RDC) ? "-rdc=true" : NULL);
    return words;
}
