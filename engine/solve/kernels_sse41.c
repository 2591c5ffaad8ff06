#include "fixed/lane_sse41.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_sse41_kernels = KERNELS(NULL);
