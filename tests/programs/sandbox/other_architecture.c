// Makes a system call by the numbers of 32-bit x86, where 20 is getpid.
#include <stdio.h>

int main(void) {
    long result;
    __asm__ volatile("int $0x80" : "=a"(result) : "a"(20));
    puts("1");
}
