#include "fixups/outputs/manifest.h"

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "fixups/outputs/entries.h"
#include "formats/secrets.h"
#include "formats/variables.h"

static const char *const edit_names[] = {[EDIT_SET] = "set",
                                         [EDIT_UNSET] = "unset",
                                         [EDIT_PREPEND] = "prepend",
                                         [EDIT_REMOVE] = "remove",
                                         [EDIT_REMOVE_FLAG] = "remove-flag"};

/* What a fix's edit replaced, so that a `fix` in a shell that has sourced env.sh can see the fault again. */
static const char *replaced_value(const FixSet *set, const EnvEdit *edit)
{
    VEC_EACH (fix, set->fixes)
        VEC_EACH (own, fix->edits)
            if (str_equal(own->variable, edit->variable) && (edit->kind == EDIT_SET || edit->kind == EDIT_UNSET))
                return fix->finding ? env_get(set->toolkit->stack.env, edit->variable) : own->was;
    return NULL;
}

/* The value, if it is safe to store. A variable that no toolchain reads, as DB='host=db user=me', may hold anything. */
static const char *storable_value(const FixSet *set, const char *variable, const char *value)
{
    const Env env = env_with(set->arena, set->toolkit->stack.env, variable, value);
    const bool is_harmless = value && variable_facts(variable).effect && !env_is_secret(env, variable) &&
                             secrets_masked(set->arena, value, env) == value;
    return is_harmless ? value : NULL;
}

static json_t *tree_edits(const FixSet *set, EnvEdits edits, const char *folder)
{
    json_t *array = json_array();
    VEC_EACH (edit, edits) {
        const char *value = edit_without_secret(set->arena, *edit, set->toolkit->stack.env).value;
        json_array_append_new(
            array, json_pack("{ss so so so so*}", "edit", edit_names[edit->kind], "variable", tree_text(edit->variable),
                             "value", tree_text(value ? str_replace(set->arena, value, FOLDER_MARK, folder) : NULL),
                             "was", tree_text(storable_value(set, edit->variable, replaced_value(set, edit))), "node",
                             edit->node ? tree_text(edit->node) : NULL));
    }
    return array;
}

static StrList paths_of(Arena *arena, const Fix *fix)
{
    StrList paths = STRLIST(arena, fix->fragment.name ? path_join(arena, FRAGMENT_FOLDER, fix->fragment.name) : NULL);
    VEC_EACH (entry, fix->entries)
        strlist_push(arena, &paths, entry->path);
    return paths;
}

static json_t *tree_fix(const FixSet *set, const Fix *fix, const char *folder)
{
    return json_pack("{ss so so so so so so so so* so*}", "id", catalogue_rule(fix->id)->name, "summary",
                     tree_text(secrets_masked(set->arena, fix->summary, set->toolkit->stack.env)), "proven_by",
                     tree_texts(fix->proven_by), "files", tree_texts(paths_of(set->arena, fix)), "environment",
                     tree_edits(set, fix->edits, folder), "ccbin", tree_text(fix->ccbin), "family",
                     tree_text(fix->family), "nvcc_flag", tree_text(fix->nvcc_flag), "store_entry",
                     fix->recipe ? tree_text(fix->store_entry) : NULL, "fetched",
                     fix->recipe ? recipe_tree(set->arena, fix->recipe) : NULL);
}

/* A kept fix was read from the disk, perhaps with someone's edit. It keeps its old checksums, so the edit still
 * shows. */
static json_t *tree_digests(const FixSet *set, Entries entries, const json_t *earlier)
{
    json_t *digests = json_object();
    VEC_EACH (entry, entries)
        json_object_set_new(digests, text_valid_utf8(set->arena, entry->path),
                            json_string(entry_digest(set->arena, entry)));
    VEC_EACH (fix, set->fixes) {
        const StrList kept = fix->finding ? (StrList){0} : paths_of(set->arena, fix);
        VEC_EACH (path, kept)
            if (tree_get_text(json_object_get(earlier, "sha256"), *path))
                json_object_set(digests, *path, json_object_get(json_object_get(earlier, "sha256"), *path));
    }
    return digests;
}

const char *manifest_text(const FixSet *set, const FolderPlan *plan, StrList options, const json_t *earlier)
{
    Arena *arena = set->arena;
    const Facts *facts = &set->toolkit->facts;
    json_t *fixes = json_array();
    StrList paths = {0};
    options = strlist_copy(arena, options);
    VEC_EACH (option, options)
        *option = secrets_masked(arena, *option, (Env){0});
    VEC_EACH (fix, set->fixes)
        json_array_append_new(fixes, tree_fix(set, fix, plan->folder));
    VEC_EACH (entry, plan->entries)
        strlist_push(arena, &paths, entry->path);
    json_t *toolkit = json_pack("{so so so so ss}", "nvcc", tree_text(facts->nvcc.place.path), "program",
                                tree_text(path_join(arena, facts->nvcc.here, "nvcc")), "version",
                                tree_version(facts->nvcc.version), "profile", tree_text(facts->profile.path),
                                "profile_sha256", text_sha256(arena, facts->profile.text ? facts->profile.text : ""));
    return tree_dump(
        arena, tree_kept_by(arena, json_pack("{si so so so so so so}", "cucanary_fix_folder", MANIFEST_FORMAT,
                                             "toolkit", toolkit, "options", tree_texts(options), "fixes", fixes,
                                             "environment", tree_edits(set, plan->edits, plan->folder), "files",
                                             tree_texts(paths), "sha256", tree_digests(set, plan->entries, earlier))));
}

EnvEdits manifest_edits(Arena *arena, const json_t *list)
{
    EnvEdits edits = {0};
    size_t index;
    const json_t *edit;
    json_array_foreach (list, index, edit) {
        const char *variable = tree_get_text(edit, "variable"), *value = tree_get_text(edit, "value");
        for (size_t kind = 0; kind < COUNT_OF(edit_names); kind++)
            if (str_equal(tree_get_text(edit, "edit"), edit_names[kind]) && env_name_is_plain(variable) &&
                (value || kind == EDIT_UNSET))
                VEC_PUSH(arena, &edits,
                         {(EditKind)kind, variable, value, tree_get_text(edit, "was"), tree_get_text(edit, "node")});
    }
    return edits;
}

static const char *with_mark(Arena *arena, const char *text, const char *own_path)
{
    if (!text || !own_path)
        return text;
    return str_equal(text, own_path) ? FOLDER_MARK
                                     : str_replace(arena, text, str_format(arena, "%s/", own_path), FOLDER_MARK "/");
}

/* Paths from a manifest count only if they are in the folder, so they cannot lead out of it. */
static bool read_files(Arena *arena, const char *folder, StrList paths, StrList present, Fix *fix, Error *error)
{
    VEC_EACH (path, paths) {
        Entry entry;
        if (!strlist_has(present, *path))
            continue;
        if (!entry_read(arena, folder, *path, &entry, error))
            return false;
        if (path_is_inside(*path, FRAGMENT_FOLDER) && entry.text)
            fix->fragment = (Fragment){path_name(*path), entry.text, true};
        else
            VEC_PUSH(arena, &fix->entries, entry);
    }
    return true;
}

bool manifest_fixes(Arena *arena, const char *folder, const json_t *manifest, Fixes *fixes, Error *error)
{
    StrList present;
    if (!entries_list(arena, folder, &present, error))
        return false;
    size_t index;
    const json_t *listed, *list = json_object_get(manifest, "sha256") ? json_object_get(manifest, "fixes")
                                                                      : old_manifest_fixes(arena, folder, manifest);
    json_array_foreach (list, index, listed) {
        const Rule *rule = catalogue_find(tree_get_text(listed, "id"));
        Fix fix = {.summary = tree_get_text(listed, "summary"),
                   .edits = manifest_edits(arena, json_object_get(listed, "environment")),
                   .ccbin = tree_get_text(listed, "ccbin"),
                   .family = tree_get_text(listed, "family"),
                   .nvcc_flag = tree_get_text(listed, "nvcc_flag"),
                   .proven_by = tree_get_texts(arena, listed, "proven_by")};
        if (!rule || !fix.summary)
            return error_set(error, ERROR_INPUT, "'%s' holds a fix that this cucanary does not know", folder);
        fix.id = rule->id;
        Recipe *recipe = ARENA_NEW(arena, Recipe);
        if (tree_get_text(listed, "store_entry") && recipe_read(arena, json_object_get(listed, "fetched"), recipe)) {
            fix.recipe = recipe;
            fix.store_entry = tree_get_text(listed, "store_entry");
        }
        VEC_EACH (edit, fix.edits)
            edit->value = with_mark(arena, edit->value, manifest_folder(manifest));
        if (!plan_accepts_path(fix.ccbin, error) || !plan_accepts_path(fix.nvcc_flag, error) ||
            !read_files(arena, folder, tree_get_texts(arena, listed, "files"), present, &fix, error))
            return false;
        if (fix_is_material(&fix))
            VEC_PUSH(arena, fixes, fix);
    }
    return true;
}

bool manifest_vouches_for(Arena *arena, const char *folder, const json_t *manifest, const Entry *entry)
{
    const json_t *digests = json_object_get(manifest, "sha256");
    if (digests)
        return str_equal(tree_get_text(digests, text_valid_utf8(arena, entry->path)), entry_digest(arena, entry));
    return strlist_has(tree_get_texts(arena, manifest, "files"), entry->path) &&
           old_manifest_vouches_for(arena, folder, manifest, entry);
}
