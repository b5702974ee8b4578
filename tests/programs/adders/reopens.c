// Reopens and closes the standard streams, and pauses as on Windows.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long a, b;
    freopen("D:\\oi\\sum.in", "r", stdin);
    freopen("sum.out", "w", stdout);
    scanf("%ld %ld", &a, &b);
    printf("%ld\n", a + b);
    system("pause");
    fclose(stdin);
    fclose(stdout);
}
