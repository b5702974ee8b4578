#if 0
#include <mentioned.h>
#endif
int main() {}
