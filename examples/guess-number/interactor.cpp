// Called as `interactor input output answer`. It exits with 0 for right, and 1 for wrong.
#include <fstream>
#include <iostream>
#include <string>

static int wrong(const std::string &why) {
    std::cerr << why << '\n';
    return 1;
}

int main(int, char **argv) {
    int n = 0, x = 0;
    std::ifstream(argv[1]) >> n >> x;
    std::cout << n << std::endl;
    for (int questions = 0;; questions++) {
        std::string kind;
        int y = 0;
        if (!(std::cin >> kind >> y) || (kind != "?" && kind != "!")) {
            return wrong("expected a question or an answer");
        }
        if (kind == "!") {
            return y == x ? 0 : wrong("the number is " + std::to_string(x));
        }
        if (questions == 20) {
            return wrong("more than 20 questions");
        }
        std::cout << (x < y ? "<" : ">=") << std::endl;
    }
}
