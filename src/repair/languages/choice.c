
// Ends a mutant schema: reads which of its edits this run is to make.

#pragma push_macro("int")
#undef int
#include <stdio.h>
#pragma pop_macro("int")

long gridfuzz_edit;

// Ahead of the program's own global initialisers, which may hold edits.
__attribute__((constructor(101))) static void gridfuzz_choose(void) {
    FILE *gridfuzz_file = fopen(GRIDFUZZ_CHOICE_FILE, "r");
    if (gridfuzz_file) {
        fscanf(gridfuzz_file, "%ld", &gridfuzz_edit);
        fclose(gridfuzz_file);
    }
}
