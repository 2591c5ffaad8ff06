#include "fixed/lane_neon.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_neon_kernels = KERNELS(NULL);
