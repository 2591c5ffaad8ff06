#include "fixed/lane_avx2_four.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_avx2_kernels = KERNELS(&rtk_avx2_eight_kernels);
