#include "project/source/cmake.h"

#include "base/path.h"
#include "project/needs/collector.h"
#include "project/source/cmake_syntax.h"
#include "project/source/gencode.h"
#include "project/source/script.h"
#include "project/source/variables.h"

#include <ctype.h>
#include <string.h>

enum { NESTING_LIMIT = 32, VALUE_LIMIT = 64 << 10, COST_OF_ARGUMENT = 16 };

/* One folder's variables, over those of the folder that added it. */
typedef struct Scope Scope;
struct Scope {
    Scan *scan;
    Arena *arena;
    Scope *parent;
    const char *folder;
    Variables variables;
    Certainty certainty;    /* how sure it is that the build enters the folder */
    bool targets_set_archs; /* some target has CUDA_ARCHITECTURES of its own */
};

/* A branch of an if(), or the body of a loop or function. */
typedef struct {
    Certainty runs;           /* whether it runs, once its folder is entered */
    Certainty later_branches; /* whether an elseif() or else() after it is reached */
    bool in_function, is_nested;
    const char *unset;       /* the X of if(NOT X) or if(NOT DEFINED X), where nothing has set X */
    const char *replaced_by; /* see Need */
} Block;

typedef struct ListFile ListFile;
struct ListFile {
    Scope *scope;
    const ListFile *outer; /* the file that includes it or adds its folder */
    FileId id;
    VEC(Block) blocks;      /* the first is the file itself */
    Certainty after_return; /* NEED_CERTAIN until a return() may have ended the file */
    SourcePlace place;
    bool used_guess; /* this command's arguments hold a variable with is_guess */
};

static void read_file(Scope *scope, const ListFile *outer, const char *path, Block block);
static void read_folder(Scan *scan, const ListFile *outer, const char *folder, Certainty certainty, Block block);

static Variable *find(const Scope *scope, const char *name)
{
    Variable *variable = NULL;
    for (; scope && !variable; scope = scope->parent)
        variable = variable_find(&scope->variables, name);
    return variable;
}

static const char *value_of(ListFile *file, const char *name)
{
    const Variable *variable = find(file->scope, name);
    file->used_guess |= variable && variable->is_guess;
    return variable ? buf_text(&variable->value) : UNKNOWN;
}

static const char *expand(ListFile *file, const char *text)
{
    Buf result = {.arena = file->scope->arena};
    for (const char *start, *end; (start = strstr(text, "${")) && (end = strchr(start, '}')); text = end + 1) {
        const char *value = value_of(file, str_slice(result.arena, start + 2, (size_t)(end - start - 2)));
        buf_append(&result, text, (size_t)(start - text));
        buf_add(&result, result.length < VALUE_LIMIT && scan_spend(file->scope->scan, strlen(value)) ? value : UNKNOWN);
    }
    buf_add(&result, text);
    return buf_text(&result);
}

static StrList evaluate(ListFile *file, StrList arguments)
{
    Arena *arena = file->scope->arena;
    StrList values = {0};
    file->used_guess = false;
    for (size_t i = 0; i < arguments.count && scan_spend(file->scope->scan, COST_OF_ARGUMENT); i++) {
        const char *argument = arguments.items[i];
        if (*argument == '"' && argument[1])
            strlist_push(arena, &values, expand(file, str_slice(arena, argument + 1, strlen(argument) - 2)));
        else
            strlist_extend(arena, &values, str_split(arena, expand(file, argument), ";"));
    }
    return values;
}

static size_t index_of(StrList list, size_t from, const char *word)
{
    while (from < list.count && !str_equal(list.items[from], word))
        from++;
    return from;
}

static StrList part_of(StrList list, size_t from, size_t to)
{
    return from < to ? (StrList){list.items + from, to - from, to - from} : (StrList){0};
}

/* The block that holds the current command. */
static Block block_here(const ListFile *file)
{
    Block block = file->blocks.items[file->blocks.count - 1];
    block.runs = certainty_weaker(block.runs, file->after_return);
    return block;
}

static Certainty certainty_here(const ListFile *file)
{
    return certainty_weaker(certainty_weaker(file->scope->certainty, block_here(file).runs),
                            file->used_guess ? NEED_LIKELY : NEED_CERTAIN);
}

/* One test, between AND and OR. */
static Certainty decide_test(const Scope *scope, StrList words, Block *block)
{
    const bool negates = words.count && str_equal(words.items[0], "NOT");
    const bool asks_defined = words.count > negates && str_equal(words.items[negates], "DEFINED");
    const char *name = words.count == 1U + negates + asks_defined ? words.items[words.count - 1] : "";
    const bool of_environment = asks_defined && str_starts(name, "ENV{") && str_ends(name, "}");
    const Variable *variable = find(scope, name);
    const char *value = of_environment ? env_get(scope->scan->env, str_slice(scope->arena, name + 4, strlen(name) - 5))
                        : !variable    ? NULL
                        : variable->is_guess ? UNKNOWN
                                             : buf_text(&variable->value);
    Certainty result = NEED_LIKELY;
    if (value) {
        result = asks_defined && text_is_known(value) ? NEED_CERTAIN : cmake_truth(value);
    } else if (of_environment || str_equal(name, CMAKE_ARCHS)) {
        result = NEED_NOT;
        if (str_equal(name, "ENV{CUDAARCHS}") || (!of_environment && !block->replaced_by))
            block->replaced_by = of_environment ? "CUDAARCHS" : CMAKE_ARCHS;
    }
    block->unset = negates && !value ? name : NULL;
    /* A project that asks if(MPI_FOUND) can do without MPI. CUDA itself is expected to be found. */
    VEC_EACH (word, words)
        if (result == NEED_LIKELY && !text_has_word("CUDAToolkit_FOUND CUDA_FOUND", *word) &&
            (str_ends(*word, "_FOUND") || text_has_word("TARGET EXISTS", *word) || str_contains(*word, "VERSION")))
            result = NEED_OPTIONAL;
    return negates ? certainty_negated(result) : result;
}

/* Inner parentheses are lost, so a condition with both AND and OR is left undecided. */
static Certainty decide(const Scope *scope, StrList values, Block *block)
{
    const bool is_or = strlist_has(values, "OR"), is_and = strlist_has(values, "AND");
    if ((is_or && is_and) || !values.count)
        return NEED_LIKELY;
    Certainty result = is_or ? NEED_NOT : NEED_CERTAIN;
    for (size_t from = 0, to; from < values.count; from = to + 1) {
        to = index_of(values, from, is_or ? "OR" : "AND");
        const Certainty one = decide_test(scope, part_of(values, from, to), block);
        result = is_or ? certainty_stronger(result, one) : certainty_weaker(result, one);
    }
    block->unset = is_or || is_and ? NULL : block->unset;
    return result;
}

/* For if, elseif, else, foreach, while, function and macro, and for the command that ends each. */
static void change_block(ListFile *file, const char *command, StrList values)
{
    const bool ends = str_starts(command, "end"), is_else = str_starts(command, "else");
    if ((ends || is_else) && file->blocks.count == 1)
        return;
    const Block before = ends || is_else ? file->blocks.items[--file->blocks.count] : (Block){0};
    if (ends)
        return;
    const bool is_function = text_has_word("function macro", command);
    const Block outer = block_here(file);
    Block block = {.in_function = outer.in_function || is_function,
                   .is_nested = true,
                   .replaced_by = before.replaced_by ? before.replaced_by : outer.replaced_by};
    const Certainty taken = str_ends(command, "if") ? decide(file->scope, values, &block)
                            : is_else               ? NEED_CERTAIN
                            : is_function           ? NEED_OPTIONAL
                                                    : NEED_LIKELY;
    block.runs = certainty_weaker(outer.runs, certainty_weaker(before.later_branches, taken));
    block.later_branches = certainty_weaker(before.later_branches, certainty_negated(taken));
    block.unset = outer.runs == NEED_CERTAIN && !is_else ? block.unset : NULL;
    VEC_PUSH(file->scope->arena, &file->blocks, block);
}

/* Whether set(NAME ... CACHE) does nothing. If only an undecided branch has set NAME, another such branch may still
 * give its default. */
static bool is_set(const ListFile *file, const char *name)
{
    const Variable *variable = find(file->scope, name);
    return variable && !(variable->is_guess && block_here(file).runs != NEED_CERTAIN);
}

static void assign(ListFile *file, const char *name, const char *value, bool cached)
{
    Scope *scope = file->scope;
    const Block block = block_here(file);
    const Variable *before = find(scope, name);
    const bool fills_in = str_equal(block.unset, name);
    if ((cached || fills_in) && is_set(file, name))
        return;
    const bool sure = (block.runs == NEED_CERTAIN || fills_in) && !file->used_guess;
    const char *old = before ? buf_text(&before->value) : "";
    const bool extends = *old && strstr(value, old) && strlen(old) < VALUE_LIMIT;
    /* After if(USE_CUDA) set(ARCHS 60 70) endif(), a later if(USE_CUDA) probably uses that list. */
    const bool guesses = !sure && !extends && block.runs <= NEED_LIKELY && strcasestr(name, "ARCH") &&
                         !env_get(scope->scan->command->settings, name);
    const bool is_guess = guesses || (extends && before->is_guess);
    /* Any if() around a list of architectures may be the user's way to choose another. */
    const bool is_default =
        cached || fills_in || (extends ? before->is_default : block.is_nested && str_equal(name, CMAKE_ARCHS));
    const SourcePlace place = extends && (!sure || strstr(old, "sm_")) ? before->place : file->place;
    /* What an undecided branch appends is unknown, but what was there stays. */
    value = sure || guesses ? value : extends ? str_format(scope->arena, "%s;" UNKNOWN, old) : UNKNOWN;
    Variable *variable = variable_set(&scope->variables, name, value, place);
    variable->is_default = is_default;
    variable->is_guess = is_guess;
}

static void forget(Scope *scope, const char *name)
{
    if (find(scope, name))
        variable_set(&scope->variables, str_copy(scope->arena, name), UNKNOWN, (SourcePlace){0});
}

/* Returns false where the cache already has the variable, so that the command does nothing. */
static bool run_set(ListFile *file, StrList values)
{
    const char *name = values.items[0];
    const bool forces = strlist_has(values, "FORCE"), cached = strlist_has(values, "CACHE") && !forces;
    if (cached && is_set(file, name))
        return false;
    if (forces || strlist_has(values, "PARENT_SCOPE"))
        for (Scope *outer = file->scope->parent; outer; outer = outer->parent)
            forget(outer, name);
    assign(file, name, strlist_join(file->scope->arena, part_of(values, 1, index_of(values, 1, "CACHE")), ";"), cached);
    return true;
}

/* Whoever runs cucanary on a tree, and gives no command, probably means to switch on an option such as USE_CUDA. */
static void run_option(ListFile *file, StrList values)
{
    Scope *scope = file->scope;
    const char *name = values.items[0], *value = values.count > 2 ? values.items[2] : "OFF";
    const bool may_be_wanted = !scope->scan->command->system && !find(scope, name) && cmake_truth(value) == NEED_NOT &&
                               str_capture(scope->arena, name, "^(?!.*(?:NO|DISABLE|WITHOUT|SKIP)_)(?:\\w+_)?CUDA$");
    assign(file, name, may_be_wanted ? UNKNOWN : value, true);
    if (may_be_wanted)
        strlist_push_new(scope->scan->arena, &scope->scan->cuda_options, str_copy(scope->scan->arena, name));
}

/* For list() and string(). Of list(REMOVE_ITEM ARCHS 35) and the like, only that ARCHS has changed is known. */
static void run_list(ListFile *file, StrList values)
{
    Arena *arena = file->scope->arena;
    if (values.count > 1 && text_has_word("APPEND PREPEND", values.items[0])) {
        const char *added = strlist_join(arena, part_of(values, 2, values.count), ";");
        assign(file, values.items[1], str_format(arena, "%s;%s", value_of(file, values.items[1]), added), false);
    } else if (!text_has_word("POP_BACK SORT", values.items[0])) {
        VEC_EACH (name, values)
            forget(file->scope, *name);
    }
}

/* Records a list such as "60-real;80". A list that may not be in effect is only a likely need, and no fault of the
 * tree. */
static void record_numbers(const Scope *scope, const char *list, SourcePlace place, Certainty certainty,
                           bool replaceable)
{
    const StrList words = str_split(scope->arena, list, "; ");
    Arch arch;
    VEC_EACH (word, words) {
        if (!isdigit((unsigned char)**word) || !arch_parse_one(*word, &arch))
            continue;
        if (certainty == NEED_CERTAIN)
            gencode_record(scope->scan, arch, place, replaceable ? NEED_LIKELY : NEED_CERTAIN);
        else if (certainty == NEED_LIKELY)
            collect(scope->scan->collector,
                    (Need){NEED_ARCH, arch_name(scope->arena, arch), place, certainty, .behind_switch = true});
    }
}

static void record_flags(const Scope *scope, const char *flags, SourcePlace place, Certainty certainty)
{
    const ArchList archs = gencode_in_flags(scope->arena, str_split(scope->arena, flags, "; \t\n:>"));
    VEC_EACH (arch, archs)
        gencode_record(scope->scan, *arch, place, certainty);
}

/* For add_custom_command, add_custom_target and execute_process. */
static void record_scripts(const ListFile *file, const char *command, StrList values)
{
    const Scope *scope = file->scope;
    const size_t working = index_of(values, 0, "WORKING_DIRECTORY") + 1;
    const char *folder = working < values.count ? scan_resolve(scope->arena, NULL, values.items[working]) : NULL;
    Certainty certainty = block_here(file).in_function ? NEED_NOT : certainty_here(file);
    if (str_equal(command, "add_custom_target") && !strlist_has(values, "ALL"))
        certainty = certainty_weaker(certainty, name_is_auxiliary(values.items[0]) ? NEED_NOT : NEED_OPTIONAL);
    /* CMake carries on after a failed execute_process, and the project may have a fallback. */
    if (str_equal(command, "execute_process") && !strlist_has(values, "COMMAND_ERROR_IS_FATAL"))
        certainty = certainty_weaker(certainty, NEED_OPTIONAL);
    for (size_t at = index_of(values, 0, "COMMAND"), next; at + 1 < values.count; at = next) {
        next = index_of(values, at + 1, "COMMAND");
        const ShellCommand run = {.words = part_of(values, at + 1, next), .folder = folder};
        const char *script = run.words.count ? script_of(scope->scan, scope->arena, &run) : NULL;
        if (script)
            script_record(scope->scan, script, folder, file->place, certainty, NULL);
    }
}

/* For add_subdirectory and include. */
static void enter(const ListFile *file, const char *command, const char *name)
{
    Scope *scope = file->scope;
    const char *path = scan_resolve(scope->arena, scope->folder, name);
    const Block block = block_here(file);
    if (!path_is_inside(path, scope->scan->facts->folder) || block.in_function)
        return;
    if (str_equal(command, "include") && (str_ends(path, ".cmake") || str_ends(path, ".txt")))
        read_file(scope, file, path, block);
    else if (str_equal(command, "add_subdirectory") && !(block.is_nested && name_is_auxiliary(path_name(path))))
        read_folder(scope->scan, file, path, certainty_here(file), (Block){.is_nested = block.is_nested});
}

/* Returns false for a command that has no effect. */
static bool run_command(ListFile *file, const char *command, StrList values)
{
    Scope *scope = file->scope;
    if (str_equal(command, "set") || str_equal(command, "unset"))
        return run_set(file, values);
    if (str_equal(command, "option")) {
        run_option(file, values);
    } else if (text_has_word("list string", command)) {
        run_list(file, values);
    } else if (text_has_word("add_custom_command add_custom_target execute_process", command)) {
        record_scripts(file, command, values);
    } else if (text_has_word("add_subdirectory include", command)) {
        enter(file, command, values.items[0]);
    } else if (str_equal(command, "find_package") && strlist_has(values, "REQUIRED")) {
        assign(file, str_format(scope->arena, "%s_FOUND", values.items[0]), "1", false);
    } else if (text_has_word("project enable_language", command)) {
        if (str_equal(command, "project"))
            variable_set(&scope->variables, "PROJECT_SOURCE_DIR", scope->folder, file->place);
        /* Enabling CUDA puts the compiler's default into the cache. */
        if (strlist_has(values, "CUDA") && !find(scope, CMAKE_ARCHS))
            assign(file, CMAKE_ARCHS, "default", true);
    } else if (text_has_word("target_compile_options add_compile_options", command)) {
        const char *flags = strlist_join(scope->arena, values, " ");
        /* A generator expression may test the compiler's version. */
        if (certainty_here(file) == NEED_CERTAIN && !strstr(flags, "VERSION"))
            record_flags(scope, flags, file->place, NEED_CERTAIN);
    } else if (text_has_word("set_target_properties set_property", command)) {
        const size_t at = index_of(values, 0, "CUDA_ARCHITECTURES") + 1;
        scope->targets_set_archs |= at < values.count;
        for (size_t i = at; i < values.count && isdigit((unsigned char)*values.items[i]); i++)
            record_numbers(scope, values.items[i], file->place, certainty_here(file), false);
    }
    return true;
}

static void read_call(ListFile *file, const CmakeCall *call)
{
    Scope *scope = file->scope;
    const char *command = call->name;
    const StrList values = evaluate(file, call->arguments);
    const Block block = block_here(file);
    file->place.line = call->line;
    if (text_has_word("if elseif else endif foreach endforeach while endwhile function endfunction macro endmacro",
                      command)) {
        change_block(file, command, values);
    } else if (block.runs == NEED_NOT) {
        scope->scan->collector->leaves_files_out |=
            cmake_adds_sources(command) || str_equal(command, "add_subdirectory");
    } else if (str_equal(command, "return") && !block.in_function) {
        file->after_return = certainty_weaker(file->after_return, block.runs == NEED_CERTAIN ? NEED_NOT : NEED_LIKELY);
    } else if (values.count && run_command(file, command, values)) {
        collect_cmake(scope->scan->collector, &(CmakeCommand){.name = command,
                                                              .values = values,
                                                              .written = call->arguments,
                                                              .folder = scope->folder,
                                                              .place = file->place,
                                                              .certainty = certainty_here(file),
                                                              .replaced_by = block.replaced_by});
    }
}

static void read_file(Scope *scope, const ListFile *outer, const char *path, Block block)
{
    Arena *arena = scope->arena;
    ListFile file = {.scope = scope, .outer = outer, .id = path_id(path), .place = {scan_relative(scope->scan, path)}};
    for (int depth = 1; outer; outer = outer->outer, depth++)
        if (depth == NESTING_LIMIT || file_id_equal(outer->id, file.id))
            return;
    const char *guard = str_format(arena, "include_guard %s", path);
    const char *text = find(scope, guard) ? NULL : scan_read(scope->scan, arena, path);
    const CmakeCalls calls = cmake_calls(arena, text ? text : "");
    const char *outer_folder = value_of(&file, "CMAKE_CURRENT_LIST_DIR");
    VEC_PUSH(arena, &file.blocks, block);
    variable_set(&scope->variables, "CMAKE_CURRENT_LIST_DIR", path_parent(arena, path), file.place);
    VEC_EACH (call, calls) {
        /* A file that was included under a condition may yet be included for certain. */
        if (str_equal(call->name, "include_guard") && block.runs == NEED_CERTAIN)
            variable_set(&scope->variables, guard, "ON", file.place);
        read_call(&file, call);
    }
    variable_set(&scope->variables, "CMAKE_CURRENT_LIST_DIR", outer_folder, file.place);
}

/* The variables as they stand at the end of the folder, since a later set() replaces an earlier one. */
static void record_variables(const Scope *scope)
{
    const Variable *archs = variable_find(&scope->variables, CMAKE_ARCHS);
    if (archs && !((archs->is_default || archs->is_guess) && env_get(scope->scan->env, "CUDAARCHS")))
        record_numbers(scope, buf_text(&archs->value), archs->place,
                       certainty_weaker(scope->certainty, archs->is_guess ? NEED_LIKELY : NEED_CERTAIN),
                       archs->is_default || scope->targets_set_archs);
    static const char *const names[] = {"CMAKE_CUDA_FLAGS", "CUDA_NVCC_FLAGS"};
    for (size_t i = 0; i < COUNT_OF(names) && scope->certainty == NEED_CERTAIN; i++) {
        const Variable *flags = variable_find(&scope->variables, names[i]);
        if (flags)
            record_flags(scope, buf_text(&flags->value), flags->place, flags->is_default ? NEED_LIKELY : NEED_CERTAIN);
    }
}

static void read_folder(Scan *scan, const ListFile *outer, const char *folder, Certainty certainty, Block block)
{
    Arena *arena = arena_new();
    Scope scope = {scan, arena, outer ? outer->scope : NULL, folder, {.arena = arena}, certainty};
    variable_set(&scope.variables, "CMAKE_CURRENT_SOURCE_DIR", folder, (SourcePlace){0});
    if (!outer) {
        variables_set_given(&scope.variables, (Env){STRLIST(arena, "UNIX=1", "WIN32=0", "MSVC=0", "APPLE=0")});
        variables_set_given(&scope.variables, scan->command->settings);
        variable_set(&scope.variables, "CMAKE_SOURCE_DIR", folder, (SourcePlace){0});
    }
    read_file(&scope, outer, path_join(arena, folder, "CMakeLists.txt"), block);
    record_variables(&scope);
    arena_free(arena);
}

void cmake_scan(Scan *scan, const char *folder, Certainty certainty)
{
    collect_cmake_start(scan->collector);
    read_folder(scan, NULL, folder, certainty, (Block){0});
    collect_cmake_finish(scan->collector);
}
