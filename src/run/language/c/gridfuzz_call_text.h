// Reads a function's arguments and prints its result as JSON, for C and C++ alike.

#ifndef GRIDFUZZ_CALL_TEXT_H
#define GRIDFUZZ_CALL_TEXT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GRIDFUZZ_DECIMAL = 10, GRIDFUZZ_FIRST_ROOM = 4096, GRIDFUZZ_NUMBER_ROOM = 32 };

static const char GRIDFUZZ_ESCAPED[] = "\"\\\n\r\t";
static const char GRIDFUZZ_ESCAPES[] = "\"\\nrt";
static char *gridfuzz_next;

// A test's line is printed at once, so that nothing the solution prints can come inside it.
static char *gridfuzz_line;
static size_t gridfuzz_line_length;
static size_t gridfuzz_line_room;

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

static inline double gridfuzz_read_fraction(void) {
    gridfuzz_peek();
    return strtod(gridfuzz_next, &gridfuzz_next);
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

static inline void gridfuzz_put(char letter) {
    if (gridfuzz_line_length == gridfuzz_line_room) {
        gridfuzz_line_room = 2 * gridfuzz_line_room + GRIDFUZZ_NUMBER_ROOM;
        gridfuzz_line = (char *)gridfuzz_resize(gridfuzz_line, gridfuzz_line_room);
    }
    gridfuzz_line[gridfuzz_line_length++] = letter;
}

static inline void gridfuzz_write_word(const char *word) {
    while (*word) {
        gridfuzz_put(*word++);
    }
}

// The C library has no snprintf_s.
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling)
static inline void gridfuzz_write_number(long long value) {
    char text[GRIDFUZZ_NUMBER_ROOM];
    (void)snprintf(text, sizeof text, "%lld", value);
    gridfuzz_write_word(text);
}

// It always has a point or an exponent, by which a fraction is told from an integer.
static inline void gridfuzz_write_fraction(double value) {
    char text[GRIDFUZZ_NUMBER_ROOM];
    (void)snprintf(text, sizeof text, "%.15g", value);
    if (strchr(text, 'i')) {
        gridfuzz_write_word(value < 0 ? "-Infinity" : "Infinity");
    } else if (strchr(text, 'n')) {
        gridfuzz_write_word("NaN");
    } else {
        gridfuzz_write_word(text);
        gridfuzz_write_word(strpbrk(text, ".e") ? "" : ".0");
    }
}

static inline void gridfuzz_write_string(const char *text, size_t length) {
    gridfuzz_put('"');
    for (size_t i = 0; i < length; i++) {
        const char *escaped = text[i] ? strchr(GRIDFUZZ_ESCAPED, text[i]) : NULL;
        if (escaped) {
            gridfuzz_put('\\');
            gridfuzz_put(GRIDFUZZ_ESCAPES[escaped - GRIDFUZZ_ESCAPED]);
        } else if ((unsigned char)text[i] < ' ') {
            char code[GRIDFUZZ_NUMBER_ROOM];
            (void)snprintf(code, sizeof code, "\\u%04x", text[i]);
            gridfuzz_write_word(code);
        } else {
            gridfuzz_put(text[i]);
        }
    }
    gridfuzz_put('"');
}
// NOLINTEND(clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling)

static inline void gridfuzz_begin_value(void) {
    gridfuzz_write_word(gridfuzz_line_length ? "," : "");
}

static inline void gridfuzz_show_nothing(void) {
    gridfuzz_begin_value();
    gridfuzz_write_word("null");
}

// The names come in one array, and the arguments of each call in the next.
static inline void gridfuzz_call_methods(void (*call)(const char *label)) {
    const char **labels = NULL;
    size_t count = 0;
    gridfuzz_take('[');
    for (size_t room = 0; !gridfuzz_take(']'); count++) {
        if (count == room) {
            room = 2 * room + 1;
            labels = (const char **)gridfuzz_resize((void *)labels, room * sizeof *labels);
        }
        labels[count] = gridfuzz_read_string();
    }
    gridfuzz_take('[');
    for (size_t i = 0; i < count; i++) {
        gridfuzz_take('[');
        call(labels[i]);
        gridfuzz_take(']');
    }
    gridfuzz_take(']');
    free((void *)labels);
}

// The empty label calls a plain function, or frees an object.
static inline void gridfuzz_call_all(bool is_class, void (*call)(const char *label)) {
    while (gridfuzz_peek()) {
        if (is_class) {
            gridfuzz_call_methods(call);
        }
        call("");
        gridfuzz_put('\0');
        // The mark tells a result from whatever the solution printed.
        printf("\n\001=%s\n", gridfuzz_line);
        (void)fflush(stdout);
        gridfuzz_line_length = 0;
    }
}

#endif
