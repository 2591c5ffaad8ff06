/* Fixed-point maths that gives the same bits on every machine. Every function is safe to call
 * from any thread. Conversions to and from floating point are apart, in <retick/floats.h>.
 * <retick/api.h> has the rules of the whole API. */
#ifndef RETICK_FIXED_H
#define RETICK_FIXED_H

#include <retick/angle.h>
#include <retick/decimal.h>
#include <retick/random.h>
#include <retick/rotation.h>
#include <retick/scalar.h>
#include <retick/status.h>
#include <retick/types.h>
#include <retick/vector.h>
#include <retick/version.h>

#endif
