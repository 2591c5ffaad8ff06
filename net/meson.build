net_includes = [public_includes, private_includes]

has_getentropy = cc.has_function(
  'getentropy',
  prefix: '#define _DEFAULT_SOURCE\n#include <sys/random.h>\n#include <unistd.h>',
)

retick_net_lib = static_library(
  'retick-net',
  files(
    'client/client.c',
    'client/clock.c',
    'client/clock_sync.c',
    'client/connection.c',
    'client/desync.c',
    'client/download.c',
    'client/fault.c',
    'client/geometry_cache.c',
    'client/inbox.c',
    'client/info.c',
    'client/local_inputs.c',
    'client/outbox.c',
    'client/own_commands.c',
    'client/reconnect.c',
    'client/remote_inputs.c',
    'client/requests.c',
    'client/restore.c',
    'client/resume.c',
    'client/schedule.c',
    'client/search.c',
    'client/simulate.c',
    'host/admission.c',
    'host/checkpoints.c',
    'host/comeback.c',
    'host/commands.c',
    'host/confirm.c',
    'host/departure.c',
    'host/handover.c',
    'host/host.c',
    'host/inbox.c',
    'host/info.c',
    'host/inheritance.c',
    'host/input_broadcast.c',
    'host/level.c',
    'host/outbox.c',
    'host/phases.c',
    'host/requests.c',
    'host/rivals.c',
    'host/roster.c',
    'host/seat_table.c',
    'host/successors.c',
    'host/upload.c',
    'migration/election.c',
    'migration/standby.c',
    'migration/takeover.c',
    'replica/body_lists.c',
    'replica/delta.c',
    'replica/event_codec.c',
    'replica/event_filter.c',
    'replica/impose.c',
    'replica/interest.c',
    'replica/interpolate.c',
    'replica/receiver.c',
    'replica/receiver_news.c',
    'replica/reconcile.c',
    'replica/record.c',
    'replica/replicator.c',
    'replica/sample.c',
    'replica/sample_codec.c',
    'replica/schema.c',
    'replica/sender.c',
    'replica/sender_checkpoint.c',
    'replica/sender_events.c',
    'replica/sender_news.c',
    'replica/sender_update.c',
    'replica/update.c',
    'rig/rig.c',
    'session/blob.c',
    'session/chronicle.c',
    'session/estate.c',
    'session/events.c',
    'session/geometry_supply.c',
    'session/handshake.c',
    'session/last_inputs.c',
    'session/line.c',
    'session/lineage.c',
    'session/pacer.c',
    'session/siphash.c',
    'session/terms.c',
    'session/ticket.c',
    'transport/delay_line.c',
    'transport/path.c',
    'transport/simnet.c',
    'transport/simnet_memory.c',
    'transport/simnet_wrapper.c',
    'transport/transport.c',
    'wire/bits.c',
    'wire/input_log.c',
    'wire/link.c',
    'wire/tick_packet.c',
  ),
  c_args: has_getentropy ? ['-DRTK_HAS_GETENTROPY'] : [],
  include_directories: net_includes,
  dependencies: [retick_dep, xxhash_dep],
)
retick_net_dep = declare_dependency(link_with: retick_net_lib, dependencies: retick_dep)

subdir('webrtc')

enet_dep = dependency('libenet', required: get_option('enet'))
if enet_dep.found()
  retick_enet_lib = static_library(
    'retick-enet',
    files('transport/enet.c'),
    include_directories: net_includes,
    dependencies: [retick_net_dep, enet_dep],
  )
  retick_enet_dep = declare_dependency(link_with: retick_enet_lib, dependencies: retick_net_dep)
else
  retick_enet_dep = dependency('', required: false)
  message('Building without ENet: there is no UDP transport (option "enet")')
endif

sodium_dep = dependency('libsodium', required: get_option('sodium'))
if sodium_dep.found()
  retick_secure_lib = static_library(
    'retick-secure',
    files('transport/cipher.c', 'transport/handshake.c', 'transport/noise.c', 'transport/secure.c'),
    include_directories: net_includes,
    dependencies: [retick_net_dep, sodium_dep],
  )
  retick_secure_dep = declare_dependency(link_with: retick_secure_lib, dependencies: retick_net_dep)
else
  retick_secure_dep = dependency('', required: false)
  message('Building without libsodium: there are no join keys or encryption (option "sodium")')
endif
