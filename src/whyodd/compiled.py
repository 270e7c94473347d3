"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work."""

import numba

# Sums may be reordered so that loops vectorise. NaN and infinity keep their meaning.
kernel = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
