#include "fixed/lane_avx2_eight.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_avx2_eight_kernels = KERNELS(NULL);
