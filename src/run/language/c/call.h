// What LeetCode gives a solution in C, and the means to call one.

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <time.h>

#include "gridfuzz_call_nodes.h"

#ifndef GRIDFUZZ_HAS_LISTNODE
struct ListNode {
    int val;
    struct ListNode *next;
};
#endif

#ifndef GRIDFUZZ_HAS_TREENODE
struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};
#endif

enum gridfuzz_scalar {
    GRIDFUZZ_INT,
    GRIDFUZZ_LONG,
    GRIDFUZZ_DOUBLE,
    GRIDFUZZ_BOOL,
    GRIDFUZZ_CHAR,
    GRIDFUZZ_STRING,
    GRIDFUZZ_LISTNODE,
    GRIDFUZZ_TREENODE
};

// `place` points to a scalar, or to the pointer to an array's items.
struct gridfuzz_value {
    void *place;
    int length;
    // Of each row.
    int *lengths;
};

static inline size_t gridfuzz_size(enum gridfuzz_scalar scalar, int depth) {
    const size_t sizes[] = {sizeof(int), sizeof(long long), sizeof(double), sizeof(bool), 1};
    return depth || scalar >= GRIDFUZZ_STRING ? sizeof(void *) : sizes[scalar];
}

static inline void gridfuzz_read_scalar(enum gridfuzz_scalar scalar, void *place) {
    switch (scalar) {
    case GRIDFUZZ_INT:
        *(int *)place = (int)gridfuzz_read_number();
        break;
    case GRIDFUZZ_LONG:
        *(long long *)place = gridfuzz_read_number();
        break;
    case GRIDFUZZ_DOUBLE:
        *(double *)place = gridfuzz_read_fraction();
        break;
    case GRIDFUZZ_BOOL:
        *(bool *)place = gridfuzz_read_number();
        break;
    case GRIDFUZZ_CHAR:
        *(char *)place = *gridfuzz_read_string();
        break;
    case GRIDFUZZ_STRING:
        *(char **)place = strdup(gridfuzz_read_string());
        break;
    case GRIDFUZZ_LISTNODE:
    case GRIDFUZZ_TREENODE:
        *(void **)place = gridfuzz_read_nodes(scalar == GRIDFUZZ_LISTNODE ? 1 : 2, malloc);
        break;
    }
}

// Each array is a block of exactly its size, so that AddressSanitizer sees an overrun.
// NOLINTNEXTLINE(misc-no-recursion): once for each level of arrays
static inline void gridfuzz_read_into(struct gridfuzz_value *value, enum gridfuzz_scalar scalar,
                                      int depth) {
    if (!depth) {
        gridfuzz_read_scalar(scalar, value->place);
        return;
    }
    const size_t size = gridfuzz_size(scalar, depth - 1);
    char *items = NULL;
    size_t length = 0;
    gridfuzz_take('[');
    for (size_t room = 0; !gridfuzz_take(']'); length++) {
        if (length == room) {
            room = 2 * room + 1;
            items = gridfuzz_resize(items, room * size);
            value->lengths = depth > 1 ? gridfuzz_resize(value->lengths, room * sizeof(int)) : NULL;
        }
        struct gridfuzz_value item = {items + length * size, 0, NULL};
        gridfuzz_read_into(&item, scalar, depth - 1);
        if (value->lengths) {
            value->lengths[length] = item.length;
        }
    }
    value->length = (int)length;
    value->lengths = value->lengths ? gridfuzz_resize(value->lengths, length * sizeof(int)) : NULL;
    *(void **)value->place = gridfuzz_resize(items, length * size);
}

static inline struct gridfuzz_value gridfuzz_read(enum gridfuzz_scalar scalar, int depth) {
    struct gridfuzz_value value = {gridfuzz_resize(NULL, gridfuzz_size(scalar, depth)), 0, NULL};
    gridfuzz_read_into(&value, scalar, depth);
    return value;
}

static inline void gridfuzz_write_scalar(enum gridfuzz_scalar scalar, void *place) {
    switch (scalar) {
    case GRIDFUZZ_INT:
        gridfuzz_write_number(*(int *)place);
        break;
    case GRIDFUZZ_LONG:
        gridfuzz_write_number(*(long long *)place);
        break;
    case GRIDFUZZ_DOUBLE:
        gridfuzz_write_fraction(*(double *)place);
        break;
    case GRIDFUZZ_BOOL:
        gridfuzz_write_word(*(bool *)place ? "true" : "false");
        break;
    case GRIDFUZZ_CHAR:
        gridfuzz_write_string(place, 1);
        break;
    case GRIDFUZZ_STRING:
        if (*(char **)place) {
            gridfuzz_write_string(*(char **)place, strlen(*(char **)place));
        } else {
            gridfuzz_write_word("null");
        }
        break;
    case GRIDFUZZ_LISTNODE:
    case GRIDFUZZ_TREENODE:
        gridfuzz_write_nodes(*(void **)place, scalar == GRIDFUZZ_LISTNODE ? 1 : 2);
        break;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level of arrays
static inline void gridfuzz_write(struct gridfuzz_value value, enum gridfuzz_scalar scalar,
                                  int depth) {
    if (!depth) {
        gridfuzz_write_scalar(scalar, value.place);
        return;
    }
    gridfuzz_put('[');
    for (int i = 0; i < value.length; i++) {
        char *place = *(char **)value.place + i * gridfuzz_size(scalar, depth - 1);
        const struct gridfuzz_value item = {place, value.lengths ? value.lengths[i] : 0, NULL};
        gridfuzz_write_word(i ? "," : "");
        gridfuzz_write(item, scalar, depth - 1);
    }
    gridfuzz_put(']');
}

static inline void gridfuzz_show(struct gridfuzz_value value, enum gridfuzz_scalar scalar,
                                 int depth) {
    gridfuzz_begin_value();
    gridfuzz_write(value, scalar, depth);
}
