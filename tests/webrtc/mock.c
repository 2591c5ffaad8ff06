#define _DEFAULT_SOURCE
#include "tests/webrtc/mock.h"

#include <libwebsockets.h>

#include "net/webrtc/notice.h"
#include "net/webrtc/text.h"

typedef struct visitor {
    struct lws *stream;
    char *name;
    GQueue outbox;
    bool forgotten;
} visitor;

mock_rendezvous mock;

static struct lws_context *library;
static visitor *newest;
static GHashTable *directory; /* of visitors, by their names and those of their rooms */

static void post(visitor *to, char *text) {
    g_queue_push_tail(&to->outbox, text);
    lws_callback_on_writable(to->stream);
}

static void refuse(visitor *to, const char *reason, const char *name) {
    post(to,
         g_strdup_printf("{\"type\":\"error\",\"reason\":\"%s\",\"name\":\"%s\"}", reason, name));
}

static void deliver(visitor *to, const char *from, const char *data) {
    post(to, g_strdup_printf("{\"type\":\"message\",\"from\":\"%s\",\"data\":\"%s\"}", from, data));
}

void mock_forget_newest(void) {
    newest->forgotten = true;
}

void mock_forge(const char *room, const char *data) {
    deliver(g_hash_table_lookup(directory, room), "AAAAAAAAAAAAAAAAAAAAAA", data);
}

static void claim(visitor *self, const cJSON *request) {
    tag token;
    ck_assert(rtk_json_copy_bytes(request, "token", &token, sizeof token));
    tag room = rtk_keys_room(&token);
    char *name = rtk_base64_write(&room, sizeof room);
    post(self, g_strdup_printf("{\"type\":\"claimed\",\"name\":\"%s\"}", name));
    g_hash_table_replace(directory, name, self);
}

static void forward(visitor *self, const char *to, const char *data) {
    visitor *receiver = g_hash_table_lookup(directory, to);
    if (receiver == NULL) {
        refuse(self, "absent", to);
        return;
    }
    if (mock.misroute != NULL && strcmp(receiver->name, to) != 0) {
        receiver = g_hash_table_lookup(directory, mock.misroute);
    }
    char *passed = mock.tamper != NULL ? mock.tamper(data) : g_strdup(data);
    if (passed != NULL) {
        deliver(receiver, self->name, passed);
    }
    g_free(passed);
}

static void answer(visitor *self, const char *text) {
    cJSON *request = cJSON_Parse(text);
    const char *type = rtk_json_text(request, "type");
    if (strcmp(type, "hello") == 0) {
        post(self, g_strdup(mock.greeting));
    } else if (strstr(mock.greeting, "welcome") == NULL) {
        /* it has been turned away */
    } else if (strcmp(type, "claim") == 0) {
        claim(self, request);
    } else {
        ck_assert_str_eq(type, "send");
        forward(self, rtk_json_text(request, "to"), rtk_json_text(request, "data"));
    }
    cJSON_Delete(request);
}

static void write_next(visitor *self) {
    char *text = g_queue_pop_head(&self->outbox);
    if (text != NULL) {
        char *frame = g_strdup_printf("%*s%s", (int)LWS_PRE, "", text);
        lws_write(self->stream, (uint8_t *)frame + LWS_PRE, strlen(text), LWS_WRITE_TEXT);
        lws_callback_on_writable(self->stream);
        g_free(frame);
    }
    g_free(text);
}

static void welcome(visitor *self, struct lws *stream) {
    static uint32_t visits;
    tag name = {0};
    visits++;
    memcpy(&name, &visits, sizeof visits);
    *self = (visitor){.stream = stream, .name = rtk_base64_write(&name, sizeof name)};
    g_hash_table_insert(directory, self->name, self);
    newest = self;
}

static gboolean leads_to(gpointer name, gpointer found, gpointer wanted) {
    (void)name;
    return found == wanted;
}

static int on_event(struct lws *stream, enum lws_callback_reasons reason, void *self, void *in,
                    size_t size) {
    if (reason == LWS_CALLBACK_ESTABLISHED) {
        welcome(self, stream);
    } else if (reason == LWS_CALLBACK_RECEIVE && mock.greeting[0] != '\0' &&
               !((visitor *)self)->forgotten) {
        char *text = g_strndup(in, size);
        g_ptr_array_add(mock.heard, text);
        answer(self, text);
    } else if (reason == LWS_CALLBACK_SERVER_WRITEABLE) {
        write_next(self);
    } else if (reason == LWS_CALLBACK_CLOSED) {
        g_queue_clear_full(&((visitor *)self)->outbox, g_free);
        g_hash_table_foreach_remove(directory, leads_to, self);
    }
    return 0;
}

static void serve(void) {
    lws_service(library, -1);
}

void start_mock(void) {
    static const struct lws_protocols PROTOCOLS[] = {{.name = "mock",
                                                      .callback = on_event,
                                                      .per_session_data_size = sizeof(visitor),
                                                      .rx_buffer_size = MAX_NOTICE_SIZE},
                                                     {0}};
    mock = (mock_rendezvous){.heard = g_ptr_array_new_with_free_func(g_free),
                             .greeting = "{\"type\":\"welcome\",\"ice\":[]}"};
    directory = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    lws_set_log_level(0, NULL);
    library = lws_create_context(&(struct lws_context_creation_info){
        .iface = LOOPBACK,
        .protocols = PROTOCOLS,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6,
        .fd_limit_per_thread = 64,
        .uid = -1,
        .gid = -1,
    });
    ck_assert_ptr_nonnull(library);
    g_snprintf(mock.url, sizeof mock.url, "ws://" LOOPBACK ":%d",
               lws_get_vhost_listen_port(lws_get_vhost_by_name(library, "default")));
    set_chore(serve);
    hold_clock(true);
}

void stop_mock(void) {
    close_all_parties();
    hold_clock(false);
    set_chore(NULL);
    lws_context_destroy(library);
    g_hash_table_unref(directory);
    g_ptr_array_unref(mock.heard);
}
