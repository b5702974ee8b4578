// Reads and writes lists and trees, for C and C++ alike. A list is a tree whose nodes have one
// link.

#ifndef GRIDFUZZ_CALL_NODES_H
#define GRIDFUZZ_CALL_NODES_H

#include <assert.h>
#include <stddef.h>

#include "gridfuzz_call_text.h"

// A node is an int and then its links. A solution that defines the type itself must agree.
#define GRIDFUZZ_OTHER_LAYOUT "define the type of a node as LeetCode does, or leave it out"
#define GRIDFUZZ_REQUIRE_VALUE(type, links)                                                        \
    static_assert(offsetof(type, val) == 0 && sizeof(((type *)0)->val) == sizeof(signed) &&        \
                      sizeof(type) == (1 + (links)) * sizeof(void *),                              \
                  GRIDFUZZ_OTHER_LAYOUT)
#define GRIDFUZZ_REQUIRE_LINK(type, link, side)                                                    \
    static_assert(offsetof(type, link) == (1 + (side)) * sizeof(void *), GRIDFUZZ_OTHER_LAYOUT)

struct gridfuzz_visit {
    void *node;
    size_t depth;
};

struct gridfuzz_visits {
    struct gridfuzz_visit *items;
    size_t length;
    size_t room;
};

static inline void **gridfuzz_link(void *node, int side) { return (void **)node + 1 + side; }

static inline void gridfuzz_add(struct gridfuzz_visits *visits, void *node, size_t depth) {
    if (visits->length == visits->room) {
        visits->room = 2 * visits->room + 1;
        visits->items = (struct gridfuzz_visit *)gridfuzz_resize(
            visits->items, visits->room * sizeof *visits->items);
    }
    visits->items[visits->length].node = node;
    visits->items[visits->length++].depth = depth;
}

// Each node is a block of its own, which the solution may free.
static inline void *gridfuzz_read_nodes(int links, void *(*allocate)(size_t)) {
    struct gridfuzz_visits nodes = {NULL, 0, 0};
    gridfuzz_take('[');
    for (size_t place = 0; !gridfuzz_take(']'); place++) {
        if (gridfuzz_peek() == 'n') {
            gridfuzz_next += strlen("null");
            continue;
        }
        void *node = allocate((1 + links) * sizeof(void *));
        *(int *)node = (int)gridfuzz_read_number();
        for (int side = 0; side < links; side++) {
            *gridfuzz_link(node, side) = NULL;
        }
        const size_t parent = (place - 1) / links;
        if (parent < nodes.length) {
            *gridfuzz_link(nodes.items[parent].node, (int)((place - 1) % links)) = node;
        }
        gridfuzz_add(&nodes, node, 0);
    }
    void *root = nodes.length ? nodes.items[0].node : NULL;
    free(nodes.items);
    return root;
}

// A path that never ends comes to a node that it also had half way. Shared subtrees are fine.
static inline bool gridfuzz_has_cycle(void *root, int links) {
    struct gridfuzz_visits pending = {NULL, 0, 0};
    struct gridfuzz_visits path = {NULL, 0, 0};
    bool is_found = false;
    gridfuzz_add(&pending, root, 0);
    while (pending.length && !is_found) {
        const struct gridfuzz_visit visit = pending.items[--pending.length];
        path.length = visit.depth;
        gridfuzz_add(&path, visit.node, visit.depth);
        is_found = visit.depth && path.items[visit.depth / 2].node == visit.node;
        for (int side = 0; visit.node && side < links; side++) {
            gridfuzz_add(&pending, *gridfuzz_link(visit.node, side), visit.depth + 1);
        }
    }
    free(pending.items);
    free(path.items);
    return is_found;
}

static inline void gridfuzz_write_nodes(void *root, int links) {
    if (gridfuzz_has_cycle(root, links)) {
        gridfuzz_write_word("cycle");
        return;
    }
    struct gridfuzz_visits order = {NULL, 0, 0};
    size_t end = 0;
    gridfuzz_add(&order, root, 0);
    for (size_t i = 0; i < order.length; i++) {
        void *node = order.items[i].node;
        end = node ? i + 1 : end;
        for (int side = 0; node && side < links; side++) {
            gridfuzz_add(&order, *gridfuzz_link(node, side), 0);
        }
    }
    gridfuzz_put('[');
    for (size_t i = 0; i < end; i++) {
        gridfuzz_write_word(i ? "," : "");
        if (order.items[i].node) {
            gridfuzz_write_number(*(int *)order.items[i].node);
        } else {
            gridfuzz_write_word("null");
        }
    }
    gridfuzz_put(']');
    free(order.items);
}

#endif
