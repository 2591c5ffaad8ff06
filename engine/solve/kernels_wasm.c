#include "fixed/lane_wasm.h"

/* A page must download the module. Unrolled for each shape of batch, the kernels would be five
 * times as large, and under a JavaScript engine hardly faster. */
#define COMPACT_KERNELS
#undef UNROLLED
#define UNROLLED

#include "engine/solve/kernels_body.h"

const kernels rtk_wasm_kernels = KERNELS(NULL);

/* The same code with one contact in each batch stands in for the scalar set, which would make the
 * download larger. */
#define LANES 1
const kernels rtk_scalar_kernels = KERNELS(NULL);
