#include "fixed/lane_avx2.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_avx2_kernels = KERNELS;
