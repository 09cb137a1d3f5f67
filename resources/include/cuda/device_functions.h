// Every CUDA source already has all that this would give.
