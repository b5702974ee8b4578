// What LeetCode gives a solution in C++, and the means to call one. <bits/stdc++.h> comes first.

#include <memory>
#include <string>
#include <vector>

#include "gridfuzz_call_nodes.h"

// NOLINTBEGIN(misc-non-private-member-variables-in-classes): solutions use the members
#ifndef GRIDFUZZ_HAS_LISTNODE
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifndef GRIDFUZZ_HAS_TREENODE
struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};
#endif
// NOLINTEND(misc-non-private-member-variables-in-classes)

namespace gridfuzz {

template <class Node> int links() { return sizeof(Node) / sizeof(void *) - 1; }

template <class Number> void read(Number &value) {
    value = static_cast<Number>(gridfuzz_read_number());
}

template <class Node> void read(Node *&root) {
    const auto allocate = [](size_t size) { return operator new(size); };
    root = static_cast<Node *>(gridfuzz_read_nodes(links<Node>(), allocate));
}

inline void read(double &value) { value = gridfuzz_read_fraction(); }

inline void read(char &value) { value = *gridfuzz_read_string(); }

inline void read(std::string &value) { value = gridfuzz_read_string(); }

template <class Item> void read(std::vector<Item> &items) {
    items.clear();
    gridfuzz_take('[');
    while (!gridfuzz_take(']')) {
        Item item{};
        read(item);
        items.push_back(std::move(item));
    }
    // Spare room would hide an overrun from AddressSanitizer.
    items.shrink_to_fit();
}

template <class Number> void write(Number value) { gridfuzz_write_number(value); }

template <class Node> void write(Node *root) { gridfuzz_write_nodes((void *)root, links<Node>()); }

inline void write(double value) { gridfuzz_write_fraction(value); }

inline void write(bool value) { gridfuzz_write_word(value ? "true" : "false"); }

inline void write(char value) { gridfuzz_write_string(&value, 1); }

inline void write(const std::string &value) { gridfuzz_write_string(value.data(), value.size()); }

template <class Item> void write(const std::vector<Item> &items) {
    gridfuzz_put('[');
    const char *separator = "";
    for (const Item &item : items) {
        gridfuzz_write_word(separator);
        write(item);
        separator = ",";
    }
    gridfuzz_put(']');
}

template <class Value> void show(const Value &value) {
    gridfuzz_begin_value();
    write(value);
}

} // namespace gridfuzz

using namespace std;
