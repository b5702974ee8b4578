// Reads a function's arguments and prints its result as JSON, for C and C++ alike.

#ifndef GRIDFUZZ_CALL_TEXT_H
#define GRIDFUZZ_CALL_TEXT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GRIDFUZZ_DECIMAL = 10, GRIDFUZZ_FIRST_ROOM = 4096 };

static const char GRIDFUZZ_ESCAPED[] = "\"\\\n\r\t";
static const char GRIDFUZZ_ESCAPES[] = "\"\\nrt";
static char *gridfuzz_next;

static inline void *gridfuzz_resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized) {
        abort();
    }
    return resized;
}

static inline char *gridfuzz_read_input(void) {
    char *text = NULL;
    size_t length = 0;
    for (size_t room = GRIDFUZZ_FIRST_ROOM;; room *= 2) {
        text = (char *)gridfuzz_resize(text, room + 1);
        length += fread(text + length, 1, room - length, stdin);
        if (length < room) {
            text[length] = '\0';
            return text;
        }
    }
}

// The first character of the next value or bracket, or 0 at the end of the input.
static inline char gridfuzz_peek(void) {
    if (!gridfuzz_next) {
        gridfuzz_next = gridfuzz_read_input();
    }
    while (*gridfuzz_next && (*gridfuzz_next <= ' ' || *gridfuzz_next == ',')) {
        gridfuzz_next++;
    }
    return *gridfuzz_next;
}

static inline bool gridfuzz_take(char bracket) {
    const bool is_next = gridfuzz_peek() == bracket;
    gridfuzz_next += is_next ? 1 : 0;
    return is_next;
}

// A boolean reads as 0 or 1.
static inline long long gridfuzz_read_number(void) {
    const char first = gridfuzz_peek();
    if (first == 't' || first == 'f') {
        gridfuzz_next += strlen(first == 't' ? "true" : "false");
        return first == 't' ? 1 : 0;
    }
    return strtoll(gridfuzz_next, &gridfuzz_next, GRIDFUZZ_DECIMAL);
}

// The string is unescaped where it stands in the input.
static inline const char *gridfuzz_read_string(void) {
    gridfuzz_take('"');
    char *start = gridfuzz_next;
    char *end = start;
    while (*gridfuzz_next != '"') {
        const char *escape =
            *gridfuzz_next == '\\' ? strchr(GRIDFUZZ_ESCAPES, *++gridfuzz_next) : NULL;
        *end++ = *(escape ? &GRIDFUZZ_ESCAPED[escape - GRIDFUZZ_ESCAPES] : gridfuzz_next);
        gridfuzz_next++;
    }
    gridfuzz_next++;
    *end = '\0';
    return start;
}

static inline void gridfuzz_write_string(const char *text, size_t length) {
    putchar('"');
    for (size_t i = 0; i < length; i++) {
        const char *escaped = text[i] ? strchr(GRIDFUZZ_ESCAPED, text[i]) : NULL;
        if (escaped) {
            printf("\\%c", GRIDFUZZ_ESCAPES[escaped - GRIDFUZZ_ESCAPED]);
        } else {
            printf((unsigned char)text[i] < ' ' ? "\\u%04x" : "%c", text[i]);
        }
    }
    putchar('"');
}

// The mark tells a result from whatever the function printed.
static inline void gridfuzz_begin_result(void) { printf("\n\001="); }

static inline void gridfuzz_end_result(void) {
    putchar('\n');
    (void)fflush(stdout);
}

#endif
