#include "diagnose/log/prefilter.h"

#include <string.h>

/* Rare bytes share classes, and long literals are cut, to keep the table in the processor's cache. */
enum { CLASS_COUNT = 64, CLASS_BLANK = 0, DEPTH_LIMIT = 20, SHORTEST_SPLIT = 40, ENDS_LITERAL = 0x8000 };

typedef struct Ending Ending;
struct Ending {
    unsigned key;
    const Ending *next;
};

struct Prefilter {
    uint8_t classes[256];
    uint16_t (*next)[CLASS_COUNT]; /* by state; ENDS_LITERAL is set on the way to a state with endings */
    const Ending **endings;
    uint8_t *depths; /* how many bytes of a literal each state has matched */
    size_t state_count;
};

static void assign_classes(uint8_t *classes)
{
    static const char distinct[] = " abcdefghijklmnopqrstuvwxyz0123456789_-./:'=*()[";
    const int shared = CLASS_COUNT - (int)strlen(distinct);
    for (int byte = 0; byte < 256; byte++) {
        const char *at = byte ? strchr(distinct, byte >= 'A' && byte <= 'Z' ? byte | ' ' : byte) : NULL;
        classes[byte] = (uint8_t)(at ? at - distinct : CLASS_COUNT - 1 - byte % shared);
    }
}

static const Ending *ending_new(Arena *arena, unsigned key, const Ending *next)
{
    Ending *ending = ARENA_NEW(arena, Ending);
    *ending = (Ending){key, next};
    return ending;
}

/* When the table is full the literal ends early, which only reports it more often. */
static void insert(Arena *arena, Prefilter *filter, Literal literal)
{
    unsigned state = 0;
    for (size_t i = 0; literal.text[i] && i < DEPTH_LIMIT; i++) {
        uint16_t *next = &filter->next[state][filter->classes[(unsigned char)literal.text[i]]];
        if (!*next && filter->state_count == ENDS_LITERAL)
            break;
        if (!*next)
            *next = (uint16_t)filter->state_count++;
        state = *next;
        filter->depths[state] = (uint8_t)(i + 1);
    }
    filter->endings[state] = ending_new(arena, literal.key, filter->endings[state]);
}

/* Breadth first, gives each state the moves and the endings of its longest proper suffix. */
static void complete(Arena *arena, Prefilter *filter)
{
    uint16_t *queue = arena_alloc(arena, filter->state_count * sizeof *queue);
    uint16_t *suffix = arena_alloc(arena, filter->state_count * sizeof *suffix);
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const uint16_t state = queue[head];
        for (int kind = 0; kind < CLASS_COUNT; kind++) {
            const uint16_t child = filter->next[state][kind];
            const uint16_t fallback = state ? filter->next[suffix[state]][kind] : 0;
            if (!child) {
                filter->next[state][kind] = fallback;
                continue;
            }
            suffix[child] = fallback & (ENDS_LITERAL - 1);
            for (const Ending *ending = filter->endings[suffix[child]]; ending; ending = ending->next)
                filter->endings[child] = ending_new(arena, ending->key, filter->endings[child]);
            filter->next[state][kind] |= filter->endings[child] ? ENDS_LITERAL : 0;
            queue[tail++] = child;
        }
        filter->next[state][CLASS_BLANK] = state;
    }
}

const Prefilter *prefilter_new(Arena *arena, LiteralList literals)
{
    Prefilter *filter = ARENA_NEW(arena, Prefilter);
    assign_classes(filter->classes);
    size_t most_states = 1;
    VEC_EACH (literal, literals)
        most_states += strnlen(literal->text, DEPTH_LIMIT);
    filter->next = arena_alloc(arena, most_states * sizeof *filter->next);
    filter->endings = arena_alloc(arena, most_states * sizeof *filter->endings);
    filter->depths = arena_alloc(arena, most_states);
    filter->state_count = 1;
    VEC_EACH (literal, literals)
        insert(arena, filter, *literal);
    complete(arena, filter);
    return filter;
}

/* What one piece of the text has shown. */
typedef struct {
    const LiteralSearch *search;
    KeySet *found;
    bool any;
} Piece;

static void report(Piece *piece, size_t state)
{
    for (const Ending *ending = piece->search->filter->endings[state]; ending; ending = ending->next) {
        const uint64_t bit = (UINT64_C(1) << ending->key % 64) & ~piece->search->disabled.bits[ending->key / 64];
        piece->found->bits[ending->key / 64] |= bit;
        piece->any = piece->any || bit;
    }
}

static inline size_t step(Piece *piece, const Prefilter *filter, size_t state, char byte)
{
    state = filter->next[state][filter->classes[(unsigned char)byte]];
    if (__builtin_expect(state >= ENDS_LITERAL, 0))
        report(piece, state -= ENDS_LITERAL);
    return state;
}

/* Each stretch was searched from state 0, which misses a literal that starts in the stretch before. So go on from the
 * `state` in which the stretch before ended, until no partial match reaches back into it. */
static size_t search_across(Piece *piece, size_t state, const char *stretch, size_t length, size_t state_at_end)
{
    size_t inside = 0;
    for (size_t i = 0; piece->search->filter->depths[state] > inside; i++) {
        if (i == length)
            return state;
        inside += stretch[i] != ' ';
        state = step(piece, piece->search->filter, state, stretch[i]);
    }
    return state_at_end;
}

/* Each look-up must wait for the one before it, so four stretches of the text are searched side by side. */
bool prefilter_feed(LiteralSearch *search, const char *text, size_t length, KeySet *found)
{
    const Prefilter *filter = search->filter;
    Piece piece = {search, found, false};
    const size_t stretch = length < SHORTEST_SPLIT ? 0 : length / 4;
    size_t state = search->state, second = 0, third = 0, fourth = 0;
    for (const char *at = text; at < text + stretch; at++) {
        state = step(&piece, filter, state, at[0]);
        second = step(&piece, filter, second, at[stretch]);
        third = step(&piece, filter, third, at[2 * stretch]);
        fourth = step(&piece, filter, fourth, at[3 * stretch]);
    }
    state = search_across(&piece, state, text + stretch, stretch, second);
    state = search_across(&piece, state, text + 2 * stretch, stretch, third);
    state = search_across(&piece, state, text + 3 * stretch, stretch, fourth);
    for (size_t i = 4 * stretch; i < length; i++)
        state = step(&piece, filter, state, text[i]);
    search->state = (unsigned)state;
    return piece.any;
}

void prefilter_disable(LiteralSearch *search, unsigned key)
{
    search->disabled.bits[key / 64] |= UINT64_C(1) << key % 64;
}
