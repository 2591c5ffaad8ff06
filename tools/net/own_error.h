/* How far from its first prediction the host confirms each client's own body. */
#ifndef RETICK_TOOLS_NET_OWN_ERROR_H
#define RETICK_TOOLS_NET_OWN_ERROR_H

#include "match/match.h"

typedef struct own_error own_error;

/* Null if memory runs out. */
own_error *own_error_create(const match *host);
void own_error_destroy(own_error *meter);

/* Has a game that is to run on the host or a client report to the meter. */
void own_error_attach(own_error *meter, rtk_game *game);

/* Says whose world this is. */
void own_error_watch(own_error *meter, rtk_seat seat, const rtk_world *world);

/* In metres, over frames and clients, rounded up to a tenth of a millimetre or 1%. */
double own_error_percentile(const own_error *meter, double percent);

#endif
