#include "base/word_set.h"

#include <stdint.h>
#include <string.h>

/* A prefix of some word. States go by their index. State 0 is the empty prefix, and also means "none". */
typedef struct {
    uint32_t child, sibling;
    uint32_t fallback; /* the longest suffix of this prefix that is a state too */
    uint32_t word;     /* the longest word that ends here, counted from 1 */
    char last;
} State;

struct WordSet {
    State *states;
    size_t *lengths; /* of the words */
};

static uint32_t child_of(const State *states, uint32_t state, char character)
{
    uint32_t child = states[state].child;
    while (child && states[child].last != character)
        child = states[child].sibling;
    return child;
}

static uint32_t advance(const State *states, uint32_t state, char character)
{
    uint32_t next;
    while (!(next = child_of(states, state, character)) && state)
        state = states[state].fallback;
    return next;
}

/* Breadth first, since a fallback is shorter than its state. */
static void link_fallbacks(Arena *arena, State *states, uint32_t count)
{
    uint32_t *queue = arena_alloc(arena, count * sizeof *queue), queued = 1;
    for (uint32_t i = 0; i < queued; i++) {
        for (uint32_t child = states[queue[i]].child; child; child = states[child].sibling) {
            State *state = &states[child];
            state->fallback = i ? advance(states, states[queue[i]].fallback, state->last) : 0;
            state->word = state->word ? state->word : states[state->fallback].word;
            queue[queued++] = child;
        }
    }
}

const WordSet *word_set_of(Arena *arena, StrList words)
{
    WordSet *set = ARENA_NEW(arena, WordSet);
    size_t most = 1;
    set->lengths = arena_alloc(arena, words.count * sizeof *set->lengths);
    for (size_t i = 0; i < words.count; i++) {
        set->lengths[i] = strlen(words.items[i]);
        most += set->lengths[i];
    }
    State *states = set->states = arena_alloc(arena, most * sizeof *states);
    uint32_t count = 1;
    for (uint32_t i = 0; i < words.count; i++) {
        uint32_t state = 0;
        for (const char *at = words.items[i]; *at; at++) {
            uint32_t next = child_of(states, state, *at);
            if (!next) {
                next = count++;
                states[next] = (State){.sibling = states[state].child, .last = *at};
                states[state].child = next;
            }
            state = next;
        }
        states[state].word = states[state].word ? states[state].word : i + 1;
    }
    link_fallbacks(arena, states, count);
    return set;
}

WordMatches word_set_find(Arena *arena, const WordSet *set, const char *text)
{
    WordMatches matches = {0};
    uint32_t state = 0;
    for (size_t i = 0; text[i]; i++) {
        state = advance(set->states, state, text[i]);
        const uint32_t word = set->states[state].word;
        if (word)
            VEC_PUSH(arena, &matches, {i + 1 - set->lengths[word - 1], i + 1, word - 1});
    }
    return matches;
}
