// Reads and writes named files, and keeps a log beside them.
#include <fstream>

std::ifstream in("sum.in");
std::ofstream debug("debug.log"), out("/no/such/folder/sum.out", std::ios::app);

int main() {
    long a, b;
    in >> a >> b;
    debug << "read " << a;
    out << a + b;
}
