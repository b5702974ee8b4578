# Says of each line whether the driver takes it for a stateless program. The first is its folder.
import sys

sys.path.insert(0, input())
from gridfuzz_stateless import is_stateless, nodes_of

for line in sys.stdin.read().splitlines():
    source = line.split(" ", 1)[1]
    print("yes" if is_stateless(nodes_of(source.replace("\\n", "\n"))) else "no", source)
