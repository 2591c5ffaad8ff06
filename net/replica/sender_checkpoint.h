/* The checkpoint from which a client in state mode starts: a world with no bodies, and only the
 * shared members of the game's state. */
#ifndef RETICK_NET_REPLICA_SENDER_CHECKPOINT_H
#define RETICK_NET_REPLICA_SENDER_CHECKPOINT_H

#include "net/replica/replicator.h"

rtk_status rtk_save_empty_checkpoint(const replicator *source, const input_log *inputs,
                                     blob *checkpoint);

#endif
