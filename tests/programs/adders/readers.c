// Reads its input in the way that -DREADER names.
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char text[1 << 20];

void by_getchar(void) {
    for (int c, length = 0; (c = getchar()) != EOF;) text[length++] = c;
}
void by_fread(void) { fread(text, 1, sizeof text, stdin); }
void by_read(void) { read(0, text, sizeof text); }
void by_size(void) {
    struct stat about;
    fstat(0, &about);
    read(0, text, about.st_size);
}
void by_seeking(void) {
    fseek(stdin, 0, SEEK_END);
    long length = ftell(stdin);
    rewind(stdin);
    fread(text, 1, length, stdin);
}
void by_mapping(void) { sprintf(text, "%s", (char *)mmap(0, 4096, PROT_READ, MAP_PRIVATE, 0, 0)); }
void by_device(void) { fread(text, 1, sizeof text, fopen("/dev/stdin", "r")); }
void by_name(void) { fread(text, 1, sizeof text, fopen("../data/sum.in", "r")); }

int main(void) {
    long a, b;
    READER();
    sscanf(text, "%ld %ld", &a, &b);
    printf("%ld\n", a + b);
}
