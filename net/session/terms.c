#include "net/session/terms.h"

#include <retick/version.h>

#include "engine/snapshot/digest.h"
#include "net/checks.h"

static bool is_part_of_state(const rtk_fields *part, const rtk_game *game) {
    return part == NULL ||
           (rtk_fields_check(part, NULL) == RTK_OK && part->size == struct_size(game->state));
}

rtk_status rtk_check_rules(const rtk_game *game, const rtk_sharing *sharing) {
    rtk_status status = rtk_game_check(game, NULL);
    if (status != RTK_OK) {
        return status;
    }
    if (game->seats == 0 || !is_definition(sharing) ||
        (sharing->body == NULL) != (sharing->find_body == NULL)) {
        return RTK_BAD_ARGUMENT;
    }
    if (!is_part_of_state(sharing->kept, game) || !is_part_of_state(sharing->shared, game) ||
        rtk_fields_check(sharing->body, NULL) != RTK_OK) {
        return RTK_BAD_FIELDS;
    }
    if (rtk_fields_encoded_size(game->input) > RTK_MAX_NET_INPUT_SIZE ||
        rtk_fields_encoded_size(sharing->body) > RTK_MAX_BODY_DATA_SIZE) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    return RTK_OK;
}

static uint64_t configuration_of(const rtk_game *game, const rtk_sharing *sharing) {
    const uint64_t parts[] = {
        game->seats,
        rtk_fields_signature(game->input),
        rtk_fields_signature(game->state),
        rtk_fields_signature(sharing->kept),
        rtk_fields_signature(shared_fields(game, sharing)),
        rtk_fields_signature(sharing->body),
        sharing->share_seed,
        sharing->configuration,
    };
    uint8_t bytes[sizeof parts];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rtk_put_bits(&writer, parts[i], 64);
    }
    return rtk_checksum(bytes, sizeof bytes);
}

terms rtk_terms_of(const rtk_game *game, const rtk_sharing *sharing) {
    return (terms){.protocol = RTK_PROTOCOL_VERSION,
                   .revision = RTK_SIMULATION_REVISION,
                   .maths = rtk_math_fingerprint(),
                   .game = game->id,
                   .configuration = configuration_of(game, sharing)};
}

void rtk_put_terms(bit_writer *writer, const terms *own) {
    rtk_put_bits(writer, own->protocol, 32);
    rtk_put_bits(writer, own->revision, 32);
    rtk_put_bits(writer, own->maths, 64);
    rtk_put_bits(writer, own->game, 64);
    rtk_put_bits(writer, own->configuration, 64);
}

rtk_status rtk_compare_terms(bit_reader *reader, const terms *own) {
    if (rtk_get_bits(reader, 32) != own->protocol) {
        return RTK_PROTOCOL_DIFFERS;
    }
    if (rtk_get_bits(reader, 32) != own->revision) {
        return RTK_REVISION_DIFFERS;
    }
    if (rtk_get_bits(reader, 64) != own->maths) {
        return RTK_MATH_DIFFERS;
    }
    if (rtk_get_bits(reader, 64) != own->game) {
        return RTK_GAME_DIFFERS;
    }
    return rtk_get_bits(reader, 64) != own->configuration ? RTK_CONFIGURATION_DIFFERS : RTK_OK;
}
