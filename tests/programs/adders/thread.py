# Runs in a thread for the sake of a large stack.
import threading

threading.stack_size(1 << 26)
threading.Thread(target=lambda: print(sum(map(int, input().split())))).start()
