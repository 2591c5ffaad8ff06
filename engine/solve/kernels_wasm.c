#include "fixed/lane_wasm.h"

#include "engine/solve/kernels_body.h"

const kernels rtk_wasm_kernels = KERNELS(NULL);

/* The same code with one contact in each batch stands in for the scalar set, which would make the
 * module's download a fifteenth larger. */
#define LANES 1
const kernels rtk_scalar_kernels = KERNELS(NULL);
