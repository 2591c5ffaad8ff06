/* State mode, as a host and a client see it. docs/state-mode.md describes the method.
 *
 * A host has one replicator, and a sender for each remote client. A client has one receiver. */
#ifndef RETICK_NET_REPLICA_H
#define RETICK_NET_REPLICA_H

#include <retick/host.h>

#include "net/session/blob.h"
#include "net/session/events.h"
#include "net/session/geometry_supply.h"
#include "net/wire/input_log.h"
#include "net/wire/link.h"

typedef struct replicator replicator;
typedef struct replica_sender replica_sender;
typedef struct replica_receiver replica_receiver;

/* The replicator */

/* The definition is borrowed. */
rtk_status rtk_replicator_create(const rtk_host_def *def, rtk_timeline *timeline,
                                 replicator **result);

/* Destroy its senders first. Null is allowed. */
void rtk_replicator_destroy(replicator *source);

rtk_status rtk_replicator_set_always_relevant(replicator *source, rtk_id body, bool always);
rtk_status rtk_replicator_set_viewpoint(replicator *source, rtk_seat seat, rtk_id body,
                                        bool is_viewpoint);

/* A sender */

/* It borrows the supply, and sends on the supply's link. */
rtk_status rtk_sender_create(replicator *source, geometry_supply *supply, rtk_seats seats,
                             const input_log *inputs, replica_sender **result);

/* Null is allowed. */
void rtk_sender_destroy(replica_sender *sender);

/* Forgets what the client holds, and makes the checkpoint of an empty world to start it from. Adds
 * the geometry of what it would see now to a set, so that it can have that before it plays. */
rtk_status rtk_sender_restart(replica_sender *sender, const input_log *inputs, blob *checkpoint,
                              baked_set *geometry);

/* For a new connection, on which both sides count from the start. A restart must follow. Null is
 * allowed. */
void rtk_sender_reconnect(replica_sender *sender);

/* Adds the view of a seat, of RTK_WHOLE_WORLD or of RTK_NO_SEAT to the client's own. */
void rtk_sender_set_view(replica_sender *sender, rtk_seat seat);

/* Whether the client may know a seat's inputs and commands. With a null sender it may. */
bool rtk_sender_shows_seat(const replica_sender *sender, rtk_seat seat);

/* The host's inputs as this client may know them. */
const input_log *rtk_sender_inputs(replica_sender *sender, const input_log *inputs);

/* False if the receipt is bad. */
bool rtk_sender_read_receipt(replica_sender *sender, bit_reader *reader);

/* Sends news and an update, if it is time to. */
rtk_status rtk_sender_send(replica_sender *sender, uint64_t now_us);

/* Does not charge the budget for that many bytes that the link has sent. Null is allowed. */
void rtk_sender_exempt(replica_sender *sender, uint64_t bytes);

/* How many bodies the client holds. Null is allowed. */
uint32_t rtk_sender_bodies(const replica_sender *sender);

/* RTK_OK, or why the client must be cut off. Null is allowed. */
rtk_status rtk_sender_failure(const replica_sender *sender);

/* A receiver */

rtk_status rtk_receiver_create(const rtk_client_def *def, rtk_timeline *timeline, rtk_seats seats,
                               uint32_t hz, event_queue *events, geometry_source geometry,
                               replica_receiver **result);

/* Destroy it before its timeline. Null is allowed. */
void rtk_receiver_destroy(replica_receiver *receiver);

/* See rtk_sender_reconnect(). */
void rtk_receiver_reconnect(replica_receiver *receiver);

/* When a checkpoint is announced, and when the timeline has taken it. */
void rtk_receiver_suspend(replica_receiver *receiver);
void rtk_receiver_resume(replica_receiver *receiver);

/* Each gives false for bad bytes. Nothing of a bad update is taken. */
bool rtk_receiver_read_update(replica_receiver *receiver, bit_reader *reader, uint64_t near_frame);
bool rtk_receiver_read_news(replica_receiver *receiver, bit_reader *reader);

/* Writes what the client acknowledges, for rtk_sender_read_receipt(). */
void rtk_receiver_put_receipt(const replica_receiver *receiver, bit_writer *writer);

/* The frame of the newest update. The client must not confirm beyond it. */
uint64_t rtk_receiver_frame(const replica_receiver *receiver);

/* RTK_OK, or why the client cannot go on. */
rtk_status rtk_receiver_failure(const replica_receiver *receiver);

/* Has the timeline go back to the earliest frame that was predicted too badly. */
rtk_status rtk_receiver_compare(replica_receiver *receiver);

/* The timeline's edit hook. */
void rtk_receiver_edit(replica_receiver *receiver, uint64_t frame);

/* Puts the last frame right, which no edit does since it never runs. `concluded` is false until the
 * host has said all about it. */
rtk_status rtk_receiver_conclude(replica_receiver *receiver, uint64_t frame, bool *concluded);

#endif
