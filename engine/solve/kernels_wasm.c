#include "fixed/lane_wasm.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_wasm_kernels = KERNELS(NULL);
