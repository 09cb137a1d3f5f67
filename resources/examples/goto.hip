// Each lane adds to its total until that passes 2000, which takes two rounds. LLVM 22.1 makes it hang.
#include <hip/hip_runtime.h>

__global__ void wander(unsigned* out) {
    const unsigned lane = threadIdx.x;
    unsigned total = lane;
    if (lane < 4)
        goto right;
left:
    total = total * 3 + 10;
    out[64 + lane] = total;
    goto tail;
right:
    total = (total ^ 5) + 100;
    out[128 + lane] = 1;
tail:
    total += 1000;
    if (total <= 2000) {
        if (lane & 1)
            goto left;
        goto right;
    }
    out[lane] = total;
}
