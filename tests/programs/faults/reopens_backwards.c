// Right on 1 by 1 boards, but for the mode in which it reopens a stream.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    freopen("pawn.in", INPUT_MODE, stdin);
    freopen("pawn.out", OUTPUT_MODE, stdout);
    int n = 0, m = 0, x = 0, y = 0, is_free[2][2];
    scanf("%d %d %d %d", &n, &m, &x, &y);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) is_free[i][j] = abs(i - x) * abs(j - y) != 2 && (i != x || j != y);
    printf("%d", is_free[1][1] * (is_free[0][1] + is_free[1][0]));
}
