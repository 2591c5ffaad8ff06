#include "fixed/lane_scalar.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_scalar_kernels = KERNELS(NULL);
