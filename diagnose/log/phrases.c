#include "diagnose/log/phrases.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { PHRASE_WORDS = 6, SHORTEST_ERROR = 2, SHORTEST_UNFRAMED_ERROR = 3, SHORTEST_TOPIC = 4 };

Table phrases_open(void)
{
    return table_open("diagnose/tables/phrases.tsv");
}

static bool is_letter(char character)
{
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

static const char *next_word(const char *at)
{
    while (*at && !is_letter(*at))
        at++;
    return at;
}

/* FNV-1a. Returns the end of the word. */
static const char *digest_word(const char *at, uint64_t *digest)
{
    const uint64_t prime = UINT64_C(0x100000001B3);
    for (; is_letter(*at); at++)
        *digest = (*digest ^ (unsigned char)(*at | ' ')) * prime;
    *digest = (*digest ^ ' ') * prime;
    return at;
}

/* The longest listed phrase in the text; of equals, the first. */
static bool find_phrase(Table phrases, const char *tool, const char *text, size_t shortest, Row *row)
{
    size_t longest = shortest - 1;
    for (const char *start = next_word(text); *start && longest < PHRASE_WORDS; start = next_word(start)) {
        uint64_t digest = UINT64_C(0xCBF29CE484222325);
        const char *at = start = digest_word(start, &digest);
        for (size_t words = 2; words <= PHRASE_WORDS && *(at = next_word(at)); words++) {
            at = digest_word(at, &digest);
            if (words <= longest)
                continue;
            char key[TABLE_FIELD_SIZE];
            snprintf(key, sizeof key, "%s:%012" PRIx64, tool, digest >> 16);
            longest = table_find(phrases, key, row) ? words : longest;
        }
    }
    return longest >= shortest;
}

static bool find_name(Table phrases, const char *text, const char *prefix, Row *row)
{
    for (const char *at = text; (at = strstr(at, prefix)); at++) {
        if (at - text >= 3 && !strncmp(at - 3, "== ", 3)) /* a failed check quotes the value that it expected */
            continue;
        char key[TABLE_FIELD_SIZE] = {0};
        for (size_t i = 0; i + 1 < sizeof key && (isalnum((unsigned char)at[i]) || at[i] == '_'); i++)
            key[i] = at[i];
        if (table_find(phrases, key, row))
            return true;
    }
    return false;
}

bool phrases_find_cuda_error(Table phrases, const char *text, const char *number, Row *row)
{
    char key[TABLE_FIELD_SIZE];
    snprintf(key, sizeof key, "cuda:%.8s", number);
    return find_name(phrases, text, "cudaError", row) || find_name(phrases, text, "CUDA_ERROR_", row) ||
           find_phrase(phrases, "cuda", text, SHORTEST_ERROR, row) || table_find(phrases, key, row);
}

bool phrases_find_cuda_text(Table phrases, const char *text, Row *row)
{
    return find_phrase(phrases, "cuda", text, SHORTEST_UNFRAMED_ERROR, row);
}

bool phrases_find_help_topic(Table phrases, const char *text, Row *row)
{
    return find_phrase(phrases, "mpi", text, SHORTEST_TOPIC, row);
}

bool phrases_find_message(Table phrases, const char *tool, const char *text, Row *row)
{
    char key[TABLE_FIELD_SIZE];
    snprintf(key, sizeof key, "%s:usual", tool);
    return find_phrase(phrases, tool, text, SHORTEST_ERROR, row) || table_find(phrases, key, row);
}
