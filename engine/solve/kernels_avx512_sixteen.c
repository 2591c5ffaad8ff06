#include "fixed/lane_avx512_sixteen.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_avx512_sixteen_kernels = KERNELS(NULL);
