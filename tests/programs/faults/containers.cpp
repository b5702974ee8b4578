#ifdef UNCHECKED
#undef _GLIBCXX_ASSERTIONS
#endif
#include <bits/stdc++.h>

int main() {
    char which = getchar();
    int end = 3 + (which == '?');
    std::vector<int> f(3);
    f.reserve(100);
    std::deque<int> q(3);
    std::string s(2, 'x');
    std::array<int, 3> a[2] = {};
    if (which == 'v') f[end] = 0; // v
    if (which == 'q') q[end] = 0; // q
    if (which == 's') s[end] = 0; // s
    if (which == 'a') a[0][end] = 0; // a
    printf("%d\n", f[2] + q[2] + s[2] + a[1][0]);
}
