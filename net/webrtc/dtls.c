/* OpenSSL reads and writes memory buffers here. Whatever one call writes goes out as one datagram,
 * so each flight of the handshake is lost whole or not at all. */
#include "net/webrtc/dtls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

/* ChaCha20 adds 29 bytes to a packet. AES, which every peer must have, adds 37. */
#define CIPHERS "ECDHE+CHACHA20:ECDHE+AESGCM"

enum {
    HANDSHAKE_MTU = 1200,
    /* The usual second, doubling, is too slow for a player who is waiting. OpenSSL gives up after
     * 12 repeats, which these spread over 8 s. */
    FIRST_REPEAT_US = 150000,
    REPEAT_STEP_US = 85000,
    DAY_S = 86400,
    VALID_DAYS = 365,
};

/* The identity */

static bool sign_own_certificate(X509 *certificate, EVP_PKEY *key) {
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_set_version(certificate, X509_VERSION_3) == 1 &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate),
                                   g_random_int() + UINT64_C(1)) == 1 &&
           X509_gmtime_adj(X509_getm_notBefore(certificate), -DAY_S) != NULL &&
           X509_gmtime_adj(X509_getm_notAfter(certificate), (long)VALID_DAYS * DAY_S) != NULL &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"WebRTC", -1, -1,
                                      0) == 1 &&
           X509_set_issuer_name(certificate, name) == 1 && X509_set_pubkey(certificate, key) == 1 &&
           X509_sign(certificate, key, EVP_sha256()) > 0;
}

static bool take_fingerprint(const X509 *certificate, digest *fingerprint) {
    return X509_digest(certificate, EVP_sha256(), fingerprint->bytes, NULL) == 1;
}

static int check_certificate(X509_STORE_CTX *store, void *unused) {
    (void)unused;
    const SSL *ssl = X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx());
    dtls_session *session = SSL_get_app_data(ssl);
    digest shown;
    session->impostor = !take_fingerprint(X509_STORE_CTX_get0_cert(store), &shown) ||
                        memcmp(&shown, &session->expected, sizeof shown) != 0;
    return !session->impostor;
}

static bool configure(SSL_CTX *settings, X509 *certificate, EVP_PKEY *key) {
    SSL_CTX_set_options(settings, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION |
                                      SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_verify(settings, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_cert_verify_callback(settings, check_certificate, NULL);
    return SSL_CTX_set_min_proto_version(settings, DTLS1_2_VERSION) == 1 &&
           SSL_CTX_set_cipher_list(settings, CIPHERS) == 1 &&
           SSL_CTX_use_certificate(settings, certificate) == 1 &&
           SSL_CTX_use_PrivateKey(settings, key) == 1;
}

bool rtk_dtls_create_identity(dtls_identity *identity) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    identity->settings = SSL_CTX_new(DTLS_method());
    bool created = key != NULL && certificate != NULL && identity->settings != NULL &&
                   sign_own_certificate(certificate, key) &&
                   take_fingerprint(certificate, &identity->fingerprint) &&
                   configure(identity->settings, certificate, key);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return created;
}

void rtk_dtls_destroy_identity(dtls_identity *identity) {
    SSL_CTX_free(identity->settings);
}

/* Sessions */

static unsigned int next_repeat_us(SSL *ssl, unsigned int last_us) {
    (void)ssl;
    return last_us == 0 ? FIRST_REPEAT_US : last_us + REPEAT_STEP_US;
}

bool rtk_dtls_open(dtls_session *session, const dtls_identity *identity, ice_path *path,
                   const digest *expected, bool active) {
    SSL *ssl = SSL_new(identity->settings);
    if (ssl == NULL) {
        return false;
    }
    *session = (dtls_session){.path = path, .ssl = ssl, .state = DTLS_ENDED, .expected = *expected};
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    if (SSL_get_rbio(ssl) == NULL || SSL_get_wbio(ssl) == NULL ||
        SSL_set_app_data(ssl, session) != 1) {
        return false;
    }
    SSL_set_mtu(ssl, HANDSHAKE_MTU);
    DTLS_set_timer_cb(ssl, next_repeat_us);
    (active ? SSL_set_connect_state : SSL_set_accept_state)(ssl);
    session->state = DTLS_SHAKING_HANDS;
    return true;
}

/* The peer's path may be connected before ours is. The reply to its first flight then waits. */
static void send_output(dtls_session *session) {
    BIO *output = SSL_get_wbio(session->ssl);
    char *datagram = NULL;
    long size = BIO_get_mem_data(output, &datagram);
    if (size > 0 && session->path->connected) {
        rtk_ice_send(session->path, datagram, (size_t)size);
        if (session->doubled < DOUBLED_DATAGRAMS) {
            session->doubled++;
            rtk_ice_send(session->path, datagram, (size_t)size);
        }
        (void)BIO_reset(output);
    }
}

/* Notes what the result of a call to OpenSSL means for the session. True if it succeeded. */
static bool succeeded(dtls_session *session, int result) {
    if (result <= 0 && SSL_get_error(session->ssl, result) != SSL_ERROR_WANT_READ) {
        session->state = DTLS_ENDED;
    } else if (SSL_is_init_finished(session->ssl)) {
        session->state = DTLS_SECURE;
    }
    return result > 0;
}

void rtk_dtls_update(dtls_session *session) {
    if (session->state != DTLS_SHAKING_HANDS || !session->path->connected) {
        return;
    }
    send_output(session);
    ERR_clear_error();
    succeeded(session, SSL_do_handshake(session->ssl)); /* which also looks at the timer */
    send_output(session);
}

void rtk_dtls_receive(dtls_session *session, const uint8_t *datagram, size_t size,
                      datagram_handler *on_packet, void *self) {
    if (session->state != DTLS_SHAKING_HANDS && session->state != DTLS_SECURE) {
        return;
    }
    BIO *input = SSL_get_rbio(session->ssl);
    uint8_t packet[SSL3_RT_MAX_PLAIN_LENGTH];
    size_t packet_size = 0;
    ERR_clear_error();
    BIO_write(input, datagram, (int)size);
    while (succeeded(session, SSL_read_ex(session->ssl, packet, sizeof packet, &packet_size))) {
        on_packet(self, packet, packet_size);
    }
    (void)BIO_reset(input);
    send_output(session);
}

void rtk_dtls_send(dtls_session *session, const uint8_t *packet, size_t size) {
    if (session->state == DTLS_SECURE && SSL_write(session->ssl, packet, (int)size) > 0) {
        send_output(session);
    }
}

void rtk_dtls_shut_down(dtls_session *session) {
    if (session->state == DTLS_SECURE) {
        SSL_shutdown(session->ssl);
        send_output(session);
        session->state = DTLS_ENDED;
    }
}

void rtk_dtls_close(dtls_session *session) {
    SSL_free(session->ssl);
    ERR_clear_error();
}
