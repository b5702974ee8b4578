// Moves between the program's registers and stack and the shim's.

#include "layout.h"

#define SYS_RT_SIGRETURN 15

// Offsets in `struct registers`: the FXSAVE area, then the kernel's order of general registers.
#define GENERAL(index) (512 + 8 * (index))

#define FUNCTION(name) .globl name; .hidden name; .type name, @function; name:

    .text

// Never returns. %rcx and %r11 are free, because a system call comes next.
FUNCTION(resume)
    cld
    fxrstor64 (%rdi)
    mov GENERAL(0)(%rdi), %r8
    mov GENERAL(1)(%rdi), %r9
    mov GENERAL(2)(%rdi), %r10
    mov GENERAL(4)(%rdi), %r12
    mov GENERAL(5)(%rdi), %r13
    mov GENERAL(6)(%rdi), %r14
    mov GENERAL(7)(%rdi), %r15
    mov GENERAL(9)(%rdi), %rsi
    mov GENERAL(10)(%rdi), %rbp
    mov GENERAL(11)(%rdi), %rbx
    mov GENERAL(12)(%rdi), %rdx
    mov GENERAL(13)(%rdi), %rax
    mov GENERAL(16)(%rdi), %rcx
    pushq GENERAL(17)(%rdi)
    popfq
    mov GENERAL(15)(%rdi), %rsp
    mov GENERAL(8)(%rdi), %rdi
    jmp *%rcx

// Acts as the `syscall` instruction does, and then goes to %rcx. The shim's C code uses no vector
// registers, so only the general ones need saving. The seven pushed last form a `struct call`.
FUNCTION(enter_from_stub)
    mov %rsp, %r11
    movabs $(STACK_ADDRESS + STACK_BYTES - 8), %rsp
    push %r11
    push %rcx
    push %r9
    push %r8
    push %r10
    push %rdx
    push %rsi
    push %rdi
    push %rax
    mov %rsp, %rdi
    call model_call
    add $8, %rsp
    pop %rdi
    pop %rsi
    pop %rdx
    pop %r10
    pop %r8
    pop %r9
    pop %rcx
    pop %rsp
    jmp *%rcx

// Handlers return through this. The kernel judges a call by the address after it.
FUNCTION(return_from_signal)
    mov $SYS_RT_SIGRETURN, %eax
    syscall
    ud2

    .section .note.GNU-stack, "", @progbits
