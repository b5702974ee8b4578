// Where the snapshot engine keeps its own memory. Both C and assembly include this.
//
// The addresses are terabytes away from anything that the program has, so that no overrun or
// 32-bit index reaches them, and nothing here is part of the snapshot.

#ifndef GRIDFUZZ_LAYOUT_H
#define GRIDFUZZ_LAYOUT_H

// The shim's stack, which is also the stack of its signal handlers.
#define STACK_ADDRESS 0x200000000000
#define STACK_BYTES 0x40000

#define STATE_ADDRESS 0x210000000000
#define REQUEST_ADDRESS 0x220000000000
#define REPLY_ADDRESS 0x230000000000

// The first contents of written pages. Read-only except while a page is being added.
#define COPIES_ADDRESS 0x240000000000
#define END_ADDRESS 0x250000000000

// A case's new mappings, which are the program's. An address of the kernel's choosing could cover
// memory that the program gave back before the snapshot.
#define ARENA_ADDRESS 0x260000000000

#endif
