// Solves P1002 with the slip that -DSLIP names, or with none.
#include <stdio.h>
#include <stdlib.h>

#define NONE 0
#define START_IGNORED 1
#define NEGATIVE_INDEX 2
#define MARKER_PRINTED 3
#define SMALL_ARRAY 4
#define GOAL_IGNORED 5
#define OFF_BOARD_CRASH 6
#define NARROW 7
#define EDGE_NOT_CUT 8
#define UNINITIALISED 9
#define N_FOR_M 10
#define PROMPT 11
#define ONE_INPUT 12
#define SMALL_HEAP_BLOCK 13

#if SLIP == NARROW
int paths[22][22];
#else
long long paths[22][22];
#endif
char blocked[25][SLIP == SMALL_ARRAY ? 24 : 25];

int main(void) {
    int n, m, x, y, shift = SLIP == NEGATIVE_INDEX ? 1 : 2;
    if (SLIP == PROMPT) printf("Input: ");
    scanf("%d %d %d %d", &n, &m, &x, &y);
    if (SLIP == OFF_BOARD_CRASH && (x > n || y > m)) abort();
    if (SLIP == N_FOR_M) m = n;
    for (int dx = -2; dx <= 2; dx++)
        for (int dy = -2; dy <= 2; dy++)
            if (abs(dx * dy) == 2 || (!dx && !dy)) blocked[x + dx + shift][y + dy + shift] = 1;
    if (SLIP == START_IGNORED) blocked[shift][shift] = 0;
    if (SLIP == GOAL_IGNORED) blocked[n + shift][m + shift] = 0;
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            if (blocked[i + shift][j + shift]) continue;
            paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
            if (SLIP == EDGE_NOT_CUT && (!i || !j)) paths[i + 1][j + 1] = 1;
        }
    long long answer = paths[n + 1][m + 1], extra[30];
    if (SLIP == MARKER_PRINTED && blocked[n + shift][m + shift]) answer = -1;
    if (SLIP == ONE_INPUT && n == 13 && m == 7 && x == 11 && y == 17) answer++;
    if (SLIP == UNINITIALISED) extra[n] = 0, answer += extra[m];
    if (SLIP == SMALL_HEAP_BLOCK) ((volatile char *)malloc(n))[m - 1] = 1;
    printf("%lld\n", answer);
}
