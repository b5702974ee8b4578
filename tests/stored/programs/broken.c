// Does not compile.
int main(void) { return missing; }
