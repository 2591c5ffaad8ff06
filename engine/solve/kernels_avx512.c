#include "fixed/lane_avx512_eight.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_avx512_kernels = KERNELS(&rtk_avx512_sixteen_kernels);
