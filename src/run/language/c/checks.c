// Linked into the checking builds of C and C++, in place of the UBSan runtime.
//
// The compiler calls these handlers with the place and the types of a failed check. Each writes
// one line to the report stream, with tabs between: kind, file, line, return addresses, and the
// key and fields of a message in wording/en/run.ftl.
// After a signed overflow the program goes on. Anything else ends it.

#define _GNU_SOURCE

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

enum {
    REPORT_FD = 60,
    STOPPED_EXIT_CODE = 1,
    LINE_BYTES = 1024,
    MOST_FRAMES = 8,
    MOST_FRAME_BYTES = 1 << 16,
    DECIMAL = 10,
    MOST_DIGITS = 20,
};

// Not from <unistd.h>, whose other names a program may have taken for its own globals.
long syscall(long number, ...);

// The three layouts below are fixed by the compilers.
struct place {
    const char *file;
    uint32_t line;
    uint32_t column;
};

struct type {
    uint16_t kind;
    uint16_t width_log2_and_sign;
    char quoted_name[];
};

struct check {
    struct place place;
    const struct type *type;
    const struct type *second_type;
};

struct frame {
    const struct frame *caller;
    uintptr_t return_address;
};

struct line {
    size_t length;
    char text[LINE_BYTES];
};

#define THIS_FRAME ((const struct frame *)__builtin_frame_address(0))

static unsigned width_of(const struct type *type) { return 1U << (type->width_log2_and_sign >> 1); }

static void add(struct line *line, const char *text) {
    while (*text && line->length < LINE_BYTES - 1) {
        line->text[line->length++] = *text++;
    }
}

static void add_number(struct line *line, uint64_t number) {
    char digits[MOST_DIGITS + 1] = {0};
    char *first = digits + MOST_DIGITS;
    do {
        *--first = (char)('0' + number % DECIMAL);
        number /= DECIMAL;
    } while (number);
    add(line, first);
}

// A value no wider than a pointer is passed as itself, and a wider one by its address.
static void add_value(struct line *line, const struct type *type, uintptr_t handle) {
    const unsigned handle_width = 8 * sizeof handle;
    if (width_of(type) > handle_width) {
        add(line, "value");
        return;
    }
    unsigned spare = handle_width - width_of(type);
    intptr_t extended = (intptr_t)(handle << spare) >> spare;
    bool is_negative = (type->width_log2_and_sign & 1) && extended < 0;
    add(line, is_negative ? "-" : "");
    add_number(line, is_negative ? -(uintptr_t)extended : handle << spare >> spare);
}

// A check inside a header has no line in the user's file, but one of its callers does.
static void add_callers(struct line *line, const struct frame *frame) {
    // Libraries lie above this, at addresses that change from run to run.
    const uintptr_t end_of_program = UINT32_MAX;
    for (int depth = 0; depth < MOST_FRAMES && frame->return_address < end_of_program; depth++) {
        add_number(line, frame->return_address);
        add(line, " ");
        if ((uintptr_t)frame->caller - (uintptr_t)frame - 1 > MOST_FRAME_BYTES) {
            break;
        }
        frame = frame->caller;
    }
}

// Writes the fields between the kind and the message's key.
static void add_whereabouts(struct line *line, struct place place, const struct frame *frame) {
    const char *file = place.file ? place.file : "";
    const char *slash = strrchr(file, '/');
    add(line, "\t");
    add(line, slash ? slash + 1 : file);
    add(line, "\t");
    add_number(line, place.line);
    add(line, "\t");
    add_callers(line, frame);
    add(line, "\tsay=");
}

static void begin(struct line *line, const char *kind, struct place place,
                  const struct frame *frame) {
    line->length = 0;
    add(line, kind);
    add_whereabouts(line, place, frame);
}

static void send(struct line *line) {
    line->text[line->length++] = '\n';
    syscall(SYS_write, REPORT_FD, line->text, line->length);
}

static _Noreturn void send_and_stop(struct line *line) {
    send(line);
    _Exit(STOPPED_EXIT_CODE);
}

static _Noreturn void stop(const char *key, struct place place, const struct frame *frame) {
    struct line line;
    begin(&line, "undefined", place, frame);
    add(&line, key);
    send_and_stop(&line);
}

static void overflow(const struct check *check, const char *operation, const struct frame *frame) {
    static bool reported;
    if (reported) {
        return;
    }
    reported = true;
    struct line line;
    line.length = 0;
    add(&line, "overflow-");
    add_number(&line, width_of(check->type));
    add_whereabouts(&line, check->place, frame);
    add(&line, "operation-overflows\toperation=");
    add(&line, operation);
    add(&line, "\tnumber=");
    add(&line, check->type->quoted_name);
    send(&line);
}

void __ubsan_handle_add_overflow(const struct check *check) {
    overflow(check, "addition", THIS_FRAME);
}

void __ubsan_handle_sub_overflow(const struct check *check) {
    overflow(check, "subtraction", THIS_FRAME);
}

void __ubsan_handle_mul_overflow(const struct check *check) {
    overflow(check, "multiplication", THIS_FRAME);
}

void __ubsan_handle_negate_overflow(const struct check *check) {
    overflow(check, "negation", THIS_FRAME);
}

void __ubsan_handle_divrem_overflow(const struct check *check, uintptr_t left, uintptr_t right) {
    (void)left;
    stop(right ? "division-overflows" : "division-by-zero", check->place, THIS_FRAME);
}

void __ubsan_handle_shift_out_of_bounds(const struct check *check) {
    stop("shift-out-of-range", check->place, THIS_FRAME);
}

void __ubsan_handle_missing_return(const struct check *check) {
    stop("missing-return", check->place, THIS_FRAME);
}

// Whether this is the `n` of `&table[n][0]`, one past the last row, which reads nothing.
static bool forms_end_pointer(const struct check *check, uintptr_t index) {
    const char *lines = getenv("GRIDFUZZ_END_POINTER_LINES");
    const char *rows = strchr(check->type->quoted_name, '[');
    if (!lines || !*lines || !rows || !strchr(rows + 1, '[')) {
        return false;
    }
    struct line wanted = {0};
    add(&wanted, ",");
    add_number(&wanted, check->place.line);
    add(&wanted, ",");
    // The type of a variable-length array does not give its size.
    uintptr_t row_count = strtoul(rows + 1, NULL, DECIMAL);
    return strstr(lines, wanted.text) && (row_count == 0 || row_count == index);
}

void __ubsan_handle_out_of_bounds(const struct check *check, uintptr_t index) {
    if (forms_end_pointer(check, index)) {
        return;
    }
    struct line line;
    begin(&line, "index", check->place, THIS_FRAME);
    add(&line, "array-index-outside\tindex=");
    add_value(&line, check->second_type, index);
    add(&line, "\tarray=");
    add(&line, check->type->quoted_name);
    send_and_stop(&line);
}

// Takes the place of libstdc++'s std::__glibcxx_assert_fail. containers.h calls it too.
void library_check_failed(const char *file, int number, const char *function,
                          const char *condition) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");

void library_check_failed(const char *file, int number, const char *function,
                          const char *condition) {
    bool is_index = function && strstr(function, "operator[]");
    struct line line;
    begin(&line, is_index ? "index" : "undefined", (struct place){file, number, 0}, THIS_FRAME);
    add(&line, is_index ? "container-index-outside" : "precondition-fails");
    add(&line, "\tcondition=");
    add(&line, condition ? condition : "");
    send_and_stop(&line);
}
