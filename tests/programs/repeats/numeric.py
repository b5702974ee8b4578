# Uses the parts of numpy that load late, or give the kernel hints.
import numpy as np

size = int(input().split()[0]) + 1
square = np.ones((40 * size, 40 * size))
print(np.unique(square), (square @ square).sum(), np.fft.rfft(square[0])[0])
print(np.arange(600_000).sum())
