// The means to call a solution in C++. <bits/stdc++.h> is included before this.

#include <memory>
#include <string>
#include <vector>

#include "gridfuzz_call_text.h"

namespace gridfuzz {

template <class Number> void read(Number &value) {
    value = static_cast<Number>(gridfuzz_read_number());
}

inline void read(char &value) { value = *gridfuzz_read_string(); }

inline void read(std::string &value) { value = gridfuzz_read_string(); }

template <class Item> void read(std::vector<Item> &items) {
    gridfuzz_take('[');
    while (!gridfuzz_take(']')) {
        Item item{};
        read(item);
        items.push_back(std::move(item));
    }
    // Spare room would hide an overrun from AddressSanitizer.
    items.shrink_to_fit();
}

template <class Number> void write(Number value) { printf("%lld", static_cast<long long>(value)); }

inline void write(bool value) { printf("%s", value ? "true" : "false"); }

inline void write(char value) { gridfuzz_write_string(&value, 1); }

inline void write(const std::string &value) { gridfuzz_write_string(value.data(), value.size()); }

template <class Item> void write(const std::vector<Item> &items) {
    putchar('[');
    const char *separator = "";
    for (const Item &item : items) {
        printf("%s", separator);
        write(item);
        separator = ",";
    }
    putchar(']');
}

template <class Value> void show(const Value &value) {
    gridfuzz_begin_result();
    write(value);
    gridfuzz_end_result();
}

} // namespace gridfuzz

using namespace std;
