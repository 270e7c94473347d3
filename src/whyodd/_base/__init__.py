"""What every unit needs: errors, kernels, threads, progress and atomic writes."""
