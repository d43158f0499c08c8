#include "diagnose/log/window.h"

#include <string.h>

enum {
    NARROWEST_WRAP = 56,
    WIDEST_WRAP = 250,
    ALIKE_START = 5, /* two lines that start with the same bytes are two messages */
    SPACK_INDENT = 10,
};

Slot *window_slot(Window *window, size_t ahead)
{
    return &window->ring[(window->judged + ahead) % RING_SIZE];
}

Slot *window_push(Window *window, const RawLine *raw)
{
    Slot *slot = &window->ring[window->read++ % RING_SIZE];
    log_clean(raw, &slot->line);
    if (slot->flagged)
        slot->keys = (KeySet){0};
    slot->flagged = slot->starts_message_known = false;
    slot->covered = 0;

    return slot;
}

/* Spack numbers each line, and indents the rest of a wrapped one instead. */
static bool is_wrapped_by_spack(const CleanLine *line, const CleanLine *next)
{
    return line->width >= NARROWEST_WRAP && strncmp(line->text, next->text, ALIKE_START) != 0 &&
           line->text > line->storage && next->text == next->storage && next->indent >= SPACK_INDENT;
}

static bool starts_message(Window *window, Slot *slot)
{
    if (!slot->starts_message_known)
        slot->starts_message = pattern_find(window->starts_message, slot->line.text, slot->line.length, NULL);
    slot->starts_message_known = true;
    return slot->starts_message;
}

/* "/a/long/path.h(12):" */
static bool is_location(const CleanLine *line)
{
    return line->text[line->length - 1] == ':' && !strchr(line->text, ' ');
}

static bool may_continue(const CleanLine *line, const CleanLine *next, Join join)
{
    if (!line->length || !next->length || (line->width > WIDEST_WRAP && strchr(line->text, ' ')))
        return false;
    const size_t unwrapped = line->width + (join == JOIN_WORDS ? 1 + strcspn(next->text, " ") : 0);
    return unwrapped >= NARROWEST_WRAP;
}

/* Counts the lines that the view would join, and says whether any of them is worth matching. */
static bool plan_view(Window *window, Join join, View *view)
{
    bool flagged = window_slot(window, 0)->flagged;
    view->certain = false;
    for (view->count = 1; join != JOIN_NONE && view->count < JOIN_LIMIT; view->count++) {
        if (window->judged + view->count == window->read)
            break;
        Slot *next = window_slot(window, view->count);
        const CleanLine *line = &window_slot(window, view->count - 1)->line;
        const bool certain = join == JOIN_CHARACTERS && (line->cut || is_wrapped_by_spack(line, &next->line));
        if (!certain &&
            !(may_continue(line, &next->line, join) && (is_location(line) || !starts_message(window, next))))
            break;
        view->certain = view->certain || (certain && view->count == 1);
        flagged = flagged || next->flagged;
    }
    return flagged && (join == JOIN_NONE || view->count > 1);
}

static void fill_view(Window *window, Join join, View *view)
{
    size_t length = 0;
    view->keys = (KeySet){0};
    view->error_end = 0;
    for (size_t i = 0; i < view->count; i++) {
        const Slot *slot = window_slot(window, i);
        if (i) {
            /* Spack indents the rest of a line by an even number of columns, so an odd one means a blank in the text.
             */
            const bool blank =
                join == JOIN_WORDS || window_slot(window, i - 1)->line.ends_in_blank || slot->line.indent % 2;
            if (*slot->line.storage == ':')
                view->text[length++] = ':';
            if (blank || view->text[length - 1] == ':')
                view->text[length++] = ' ';
        }
        memcpy(view->text + length, slot->line.text, slot->line.length + 1);
        view->ends[i] = length += slot->line.length;
        for (size_t word = 0; slot->flagged && word < COUNT_OF(view->keys.bits); word++)
            view->keys.bits[word] |= slot->keys.bits[word];
    }
}

bool window_view(Window *window, Join join, View *view)
{
    if (!plan_view(window, join, view))
        return false;
    fill_view(window, join, view);
    return true;
}
