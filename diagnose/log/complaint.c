#include "diagnose/log/complaint.h"

#include <ctype.h>
#include <string.h>

/* "gpu.cmake:12" or "kernel.cu(7):" */
static bool is_location(const char *word, size_t length)
{
    const char *dot = memchr(word, '.', length);
    for (const char *at = dot; at && at + 1 < word + length; at++)
        if ((*at == ':' || *at == '(') && isdigit((unsigned char)at[1]))
            return true;
    return false;
}

size_t complaint_words(const char *text, char words[COMPLAINT_SIZE])
{
    char *out = words;
    while (*text) {
        const char *end = strchrnul(text, ' '), *slash = memrchr(text, '/', (size_t)(end - text));
        const char *word = slash ? slash + 1 : text;
        const size_t length = (size_t)(end - word);
        if (length + 1 >= (size_t)(words + COMPLAINT_SIZE - out))
            break;
        if (length && !is_location(word, length)) {
            out = mempcpy(out, word, length);
            *out++ = ' ';
        }
        text = end + (*end == ' ');
    }
    out -= out > words;
    *out = '\0';
    return (size_t)(out - words);
}

void complaint_read(const Signatures *signatures, const char *text, Candidates *candidates, char subject[SUBJECT_LIMIT])
{
    char words[COMPLAINT_SIZE];
    const size_t length = complaint_words(text, words);
    int best = -1;
    VEC_EACH (each, signatures->of_complaints) {
        const Signature *signature = *each;
        PatternMatch match;
        if (candidates->count == CANDIDATE_LIMIT || !pattern_find(signature->about, words, length, NULL) ||
            (signature->line && !pattern_find(signature->line, words, length, NULL)) ||
            !pattern_find(signature->says, words, length, &match))
            continue;
        candidates->items[candidates->count++] = signature;
        if (signature->specificity <= best)
            continue;
        best = signature->specificity;
        copy_bounded(subject, SUBJECT_LIMIT, words + match.subject_start, match.subject_end - match.subject_start);
    }
}
