// Whether two words are equal, by a hash that wraps.
#include <stdio.h>

unsigned long long next_hash(void) {
    static char word[2001];
    unsigned long long hash = 0;
    scanf("%s", word);
    for (char *letter = word; *letter; letter++) hash = hash * 137 + *letter;
    return hash;
}

int main(void) {
    scanf("%*d");
    unsigned long long first = next_hash();
    puts(first == next_hash() ? "True" : "False");
}
