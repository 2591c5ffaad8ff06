#include "tools/rendezvous/switchboard.h"

#include <string.h>

#include <glib.h>

#include "tools/cli/failure.h"
#include "tools/rendezvous/names.h"

enum {
    VERSION = 1,
    ROOMS_PER_PEER = 2,
    BYTES_PER_COUNT = 1024,
    HELLO_TICKS = 10 * TICKS_PER_SECOND,
    LINGER_TICKS = TICKS_PER_SECOND / 2,
    PONG_TICKS = 5 * TICKS_PER_SECOND / 4, /* as long as a match bears with a silent host */
    READ_TICKS = 10 * TICKS_PER_SECOND     /* for a peer to take any of what waits for it */
};

/* The trees are balanced, so no choice of names can slow them. Their keys lie in the peers. */
struct switchboard {
    switchboard_def def;
    GTree *peers; /* by the names of their connections */
    GTree *rooms;
    uint64_t now; /* in ticks */
    bool closed;
};

struct peer {
    switchboard *board;
    void *link;
    const char *account;
    name own;
    name rooms[ROOMS_PER_PEER];
    int room_count;
    bool greeted, closing;

    GString *partial; /* a message of which more is to come, or null */
    allowance sent;
    uint64_t heard_at;

    GQueue outbox; /* of texts */
    size_t queued_bytes;
    uint64_t served_at; /* when the outbox last moved */
    bool challenged, owes_ping;
    uint64_t challenged_at;
};

switchboard *switchboard_create(const switchboard_def *def) {
    switchboard *board = g_new0(switchboard, 1);
    board->def = *def;
    board->peers = g_tree_new((GCompareFunc)g_strcmp0);
    board->rooms = g_tree_new((GCompareFunc)g_strcmp0);
    return board;
}

void switchboard_destroy(switchboard *board) {
    g_tree_destroy(board->peers);
    g_tree_destroy(board->rooms);
    g_free(board);
}

uint64_t switchboard_count_peers(const switchboard *board) {
    return (uint64_t)g_tree_nnodes(board->peers);
}

uint64_t switchboard_count_rooms(const switchboard *board) {
    return (uint64_t)g_tree_nnodes(board->rooms);
}

/* From here on it is not heard, and cannot be reached. */
static void start_closing(peer *self) {
    while (self->room_count > 0) {
        g_tree_remove(self->board->rooms, self->rooms[--self->room_count].text);
    }
    self->closing = true;
}

static void drop(peer *self) {
    start_closing(self);
    self->board->def.drop(self->link);
}

static void wake(peer *self) {
    if (self->queued_bytes == 0) {
        self->served_at = self->board->now;
    }
    self->board->def.wake(self->link);
}

static void close_politely(peer *self) {
    start_closing(self);
    wake(self);
}

/* Takes the text. */
static void post(peer *self, char *text) {
    wake(self);
    g_queue_push_tail(&self->outbox, text);
    self->queued_bytes += strlen(text);
    if (self->queued_bytes > 2 * (size_t)MAX_QUEUED_BYTES) {
        drop(self); /* it asks, and does not read the answers */
    }
}

static void add_text(cJSON *message, const char *key, const char *text) {
    cli_require(cJSON_AddStringToObject(message, key, text));
}

static cJSON *start_message(const char *type) {
    cJSON *message = cli_require(cJSON_CreateObject());
    add_text(message, "type", type);
    return message;
}

/* Takes the message. cJSON's own text has room to spare, which must not wait in a queue. */
static char *finish_message(cJSON *message) {
    char *printed = cli_require(cJSON_PrintUnformatted(message));
    char *text = g_strdup(printed);
    cJSON_free(printed);
    cJSON_Delete(message);
    return text;
}

/* `about` may be null. */
static void refuse(peer *self, const char *reason, const char *about) {
    cJSON *message = start_message("error");
    add_text(message, "reason", reason);
    if (about != NULL) {
        add_text(message, "name", about);
    }
    post(self, finish_message(message));
}

static void dismiss(peer *self, const char *reason) {
    refuse(self, reason, NULL);
    self->heard_at = self->board->now;
    close_politely(self);
}

peer *peer_create(switchboard *board, void *link, const char *account, bool welcome) {
    peer *self = g_new0(peer, 1);
    *self = (peer){.board = board,
                   .link = link,
                   .account = account,
                   .own = name_at_random(),
                   .heard_at = board->now};
    g_tree_insert(board->peers, self->own.text, self);
    if (board->closed) {
        close_politely(self);
    } else if (!welcome || switchboard_count_peers(board) > board->def.max_peers) {
        dismiss(self, "busy");
    }
    return self;
}

void peer_destroy(peer *self) {
    start_closing(self);
    g_tree_remove(self->board->peers, self->own.text);
    g_queue_clear_full(&self->outbox, g_free);
    if (self->partial != NULL) {
        g_string_free(self->partial, TRUE);
    }
    g_free(self);
}

/* Null unless the member is a text. */
static const char *text_in(const cJSON *message, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, key));
}

/* The three requests return false for a malformed message. */

static bool greet(peer *self, const cJSON *request) {
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(request, "version");
    if (!cJSON_IsNumber(version)) {
        return false;
    }
    if (cJSON_GetNumberValue(version) != VERSION) {
        dismiss(self, "version");
        return true;
    }
    self->greeted = true;
    cJSON *welcome = start_message("welcome");
    cJSON_AddItemToObject(welcome, "ice",
                          ice_servers_describe(self->board->def.servers, self->account));
    post(self, finish_message(welcome));
    return true;
}

/* The holder of a room may have vanished without closing its connection. */
static void challenge(peer *holder) {
    if (!holder->challenged) {
        holder->challenged = true;
        holder->owes_ping = true;
        holder->challenged_at = holder->board->now;
        wake(holder);
    }
}

static bool give_room(peer *self, name room) {
    switchboard *board = self->board;
    if (self->room_count == ROOMS_PER_PEER ||
        switchboard_count_rooms(board) >= board->def.max_rooms) {
        return false;
    }
    name *kept = &self->rooms[self->room_count++];
    *kept = room;
    g_tree_insert(board->rooms, kept->text, self);
    return true;
}

static bool claim(peer *self, const cJSON *request) {
    const char *token = text_in(request, "token");
    if (!is_name(token)) {
        return false;
    }
    name room = name_of_room(token);
    peer *holder = g_tree_lookup(self->board->rooms, room.text);
    if (holder != NULL && holder != self) {
        challenge(holder);
        refuse(self, "taken", room.text);
    } else if (holder == NULL && !give_room(self, room)) {
        refuse(self, "busy", room.text);
    } else {
        cJSON *claimed = start_message("claimed");
        add_text(claimed, "name", room.text);
        post(self, finish_message(claimed));
    }
    return true;
}

/* A call to a room tests its holder too, so that callers soon learn of a host that has died. */
static peer *find_receiver(const switchboard *board, const char *to) {
    peer *found = g_tree_lookup(board->rooms, to);
    if (found != NULL) {
        challenge(found);
        return found;
    }
    found = g_tree_lookup(board->peers, to);
    return found != NULL && !found->closing ? found : NULL;
}

/* A full queue is the sender's trouble, so that nobody can have a host thrown out by writing to it.
 */
static bool forward(peer *self, const cJSON *request) {
    const char *to = text_in(request, "to");
    const char *data = text_in(request, "data");
    if (!is_name(to) || data == NULL) {
        return false;
    }
    cJSON *message = start_message("message");
    add_text(message, "from", self->own.text);
    add_text(message, "data", data);
    char *text = finish_message(message);
    size_t size = strlen(text);
    peer *receiver = find_receiver(self->board, to);
    bool fits = size <= MAX_MESSAGE_BYTES;
    if (fits && receiver != NULL && receiver->queued_bytes + size <= MAX_QUEUED_BYTES) {
        post(receiver, g_steal_pointer(&text));
    } else if (fits) {
        refuse(self, receiver == NULL ? "absent" : "busy", to);
    }
    g_free(text);
    return fits;
}

static bool answer(peer *self, const cJSON *request) {
    const char *type = text_in(request, "type");
    if (g_strcmp0(type, "hello") == 0) {
        return greet(self, request);
    }
    if (self->greeted && g_strcmp0(type, "claim") == 0) {
        return claim(self, request);
    }
    return self->greeted && g_strcmp0(type, "send") == 0 && forward(self, request);
}

/* A browser closes a WebSocket that brings bad UTF-8, so none may be passed on. */
static void take_message(peer *self, const GString *text) {
    if (!allowance_spend(&self->sent, 1 + text->len / BYTES_PER_COUNT, self->board->def.rate)) {
        dismiss(self, "busy");
        return;
    }
    cJSON *request = g_utf8_validate_len(text->str, text->len, NULL)
                         ? cJSON_ParseWithOpts(text->str, NULL, true)
                         : NULL;
    if (!cJSON_IsObject(request) || !answer(self, request)) {
        dismiss(self, "invalid");
    }
    cJSON_Delete(request);
}

void peer_receive(peer *self, const void *bytes, size_t size, bool is_text, bool is_last) {
    self->heard_at = self->closing || is_last ? self->board->now : self->heard_at;
    if (self->closing) {
        return;
    }
    self->partial = self->partial != NULL ? self->partial : g_string_new(NULL);
    if (!is_text || size > MAX_MESSAGE_BYTES - self->partial->len) {
        dismiss(self, "invalid");
        return;
    }
    g_string_append_len(self->partial, bytes, (gssize)size);
    if (is_last) {
        take_message(self, self->partial);
        g_string_free(g_steal_pointer(&self->partial), TRUE);
    }
}

void peer_receive_pong(peer *self) {
    self->challenged = false;
}

/* Closing a socket that is still being written to resets it, and the reason could be lost. */
static bool may_close(const peer *self) {
    return self->closing &&
           (self->board->closed || self->board->now - self->heard_at >= LINGER_TICKS);
}

peer_output peer_next(peer *self, char text[MAX_MESSAGE_BYTES + 1]) {
    if (self->owes_ping) {
        self->owes_ping = false;
        return PEER_PING;
    }
    char *first = g_queue_pop_head(&self->outbox);
    if (first == NULL) {
        return may_close(self) ? PEER_CLOSE : PEER_NOTHING;
    }
    self->queued_bytes -= g_strlcpy(text, first, MAX_MESSAGE_BYTES + 1);
    self->served_at = self->board->now;
    g_free(first);
    return PEER_TEXT;
}

static bool is_overdue(const peer *self) {
    uint64_t now = self->board->now;
    uint64_t silence = now - self->heard_at;
    return silence > self->board->def.idle_seconds * TICKS_PER_SECOND ||
           (!self->greeted && silence > HELLO_TICKS) ||
           (self->challenged && now - self->challenged_at > PONG_TICKS) ||
           ((self->queued_bytes > 0 || self->closing) && now - self->served_at > READ_TICKS);
}

void switchboard_tick(switchboard *board) {
    board->now++;
    for (GTreeNode *node = g_tree_node_first(board->peers); node != NULL;
         node = g_tree_node_next(node)) {
        peer *each = g_tree_node_value(node);
        allowance_tick(&each->sent, board->def.rate);
        if (is_overdue(each)) {
            drop(each);
        } else if (may_close(each)) {
            board->def.wake(each->link);
        }
    }
}

void switchboard_close(switchboard *board) {
    board->closed = true;
    for (GTreeNode *node = g_tree_node_first(board->peers); node != NULL;
         node = g_tree_node_next(node)) {
        close_politely(g_tree_node_value(node));
    }
}
