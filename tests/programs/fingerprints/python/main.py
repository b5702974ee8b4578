# We could import mentioned here.
import used

print(used.ZERO)
