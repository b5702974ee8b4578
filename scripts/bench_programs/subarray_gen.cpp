// Prints a short array, from the seed in its argument.
#include <bits/stdc++.h>
using namespace std;

int main(int, char **arguments) {
    mt19937 chance(atoi(arguments[1]));
    int n = chance() % 10 + 1;
    cout << n << "\n";
    for (int i = 0; i < n; i++) cout << int(chance() % 201) - 100 << " \n"[i == n - 1];
}
