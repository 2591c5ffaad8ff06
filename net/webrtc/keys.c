#include "net/webrtc/keys.h"

#include <glib.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/obj_mac.h>
#include <openssl/param_build.h>
#include <openssl/rand.h>

#define ANSWER_LABEL "Retick answer"

enum {
    NUMBER_SIZE = SIGNATURE_SIZE / 2,
    DER_SIGNATURE_CAPACITY = 72,
};

/* Hashes and names */

/* GLib's SHA-256 cannot fail, as OpenSSL's can. */
digest rtk_digest_of(const char *label, const void *bytes, size_t size) {
    digest result;
    gsize capacity = sizeof result.bytes;
    GChecksum *sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)label, (gssize)strlen(label));
    g_checksum_update(sum, bytes, (gssize)size);
    g_checksum_get_digest(sum, result.bytes, &capacity);
    g_checksum_free(sum);
    return result;
}

static tag tag_of(const char *label, const void *bytes, size_t size) {
    digest whole = rtk_digest_of(label, bytes, size);
    tag result;
    memcpy(result.bytes, whole.bytes, sizeof result.bytes);
    return result;
}

tag rtk_keys_token(const key_pair *keys) {
    return tag_of("Retick token", keys->private_key, PRIVATE_KEY_SIZE);
}

tag rtk_keys_secret(const key_pair *keys) {
    return tag_of("Retick secret", keys->private_key, PRIVATE_KEY_SIZE);
}

tag rtk_keys_room(const tag *token) {
    return tag_of("", token, sizeof *token);
}

tag rtk_keys_name(const uint8_t *public_key) {
    return tag_of("", public_key, PUBLIC_KEY_SIZE);
}

contact_card rtk_keys_contact(const key_pair *keys) {
    tag token = rtk_keys_token(keys);
    return (contact_card){rtk_keys_room(&token), rtk_keys_name(keys->public_key)};
}

/* Key pairs */

static bool derive_public_key(key_pair *keys) {
    EC_GROUP *curve = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
    EC_POINT *point = curve != NULL ? EC_POINT_new(curve) : NULL;
    BIGNUM *number = BN_bin2bn(keys->private_key, PRIVATE_KEY_SIZE, NULL);
    bool derived = point != NULL && number != NULL && !BN_is_zero(number) &&
                   BN_cmp(number, EC_GROUP_get0_order(curve)) < 0 &&
                   EC_POINT_mul(curve, point, number, NULL, NULL, NULL) == 1 &&
                   EC_POINT_point2oct(curve, point, POINT_CONVERSION_UNCOMPRESSED, keys->public_key,
                                      PUBLIC_KEY_SIZE, NULL) == PUBLIC_KEY_SIZE;
    BN_clear_free(number);
    EC_POINT_free(point);
    EC_GROUP_free(curve);
    return derived;
}

bool rtk_keys_create(const uint8_t *private_key, key_pair *keys) {
    if (private_key != NULL) {
        memcpy(keys->private_key, private_key, PRIVATE_KEY_SIZE);
    } else if (RAND_priv_bytes(keys->private_key, PRIVATE_KEY_SIZE) != 1) {
        return false;
    }
    return derive_public_key(keys);
}

/* OpenSSL's form of a key. The private key may be null. */
static EVP_PKEY *import_key(const uint8_t *public_key, const uint8_t *private_key) {
    OSSL_PARAM_BLD *list = OSSL_PARAM_BLD_new();
    BIGNUM *number = private_key != NULL ? BN_bin2bn(private_key, PRIVATE_KEY_SIZE, NULL) : NULL;
    bool listed =
        list != NULL &&
        OSSL_PARAM_BLD_push_utf8_string(list, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0) &&
        OSSL_PARAM_BLD_push_octet_string(list, OSSL_PKEY_PARAM_PUB_KEY, public_key,
                                         PUBLIC_KEY_SIZE) &&
        (number == NULL || OSSL_PARAM_BLD_push_BN(list, OSSL_PKEY_PARAM_PRIV_KEY, number));
    OSSL_PARAM *parameters = listed ? OSSL_PARAM_BLD_to_param(list) : NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *key = NULL;
    if (parameters != NULL && context != NULL && EVP_PKEY_fromdata_init(context) == 1) {
        (void)EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parameters);
    }
    EVP_PKEY_CTX_free(context);
    OSSL_PARAM_free(parameters);
    OSSL_PARAM_BLD_free(list);
    BN_clear_free(number);
    return key;
}

/* Signatures. OpenSSL has them in DER, and WebCrypto as two plain numbers. */

static digest signed_digest(const char *offer, const char *answer) {
    const digest both[] = {rtk_digest_of(offer, "", 0), rtk_digest_of(answer, "", 0)};
    return rtk_digest_of(ANSWER_LABEL, both, sizeof both);
}

static bool signature_from_der(const uint8_t *der, size_t size, uint8_t *signature) {
    ECDSA_SIG *pair = d2i_ECDSA_SIG(NULL, &der, (long)size);
    bool converted = pair != NULL &&
                     BN_bn2binpad(ECDSA_SIG_get0_r(pair), signature, NUMBER_SIZE) > 0 &&
                     BN_bn2binpad(ECDSA_SIG_get0_s(pair), signature + NUMBER_SIZE, NUMBER_SIZE) > 0;
    ECDSA_SIG_free(pair);
    return converted;
}

/* The size, or 0. */
static size_t signature_to_der(const uint8_t *signature, uint8_t *der) {
    ECDSA_SIG *pair = ECDSA_SIG_new();
    BIGNUM *r = BN_bin2bn(signature, NUMBER_SIZE, NULL);
    BIGNUM *s = BN_bin2bn(signature + NUMBER_SIZE, NUMBER_SIZE, NULL);
    int size = 0;
    if (pair != NULL && ECDSA_SIG_set0(pair, r, s) == 1) {
        size = i2d_ECDSA_SIG(pair, &der);
    } else {
        BN_free(r);
        BN_free(s);
    }
    ECDSA_SIG_free(pair);
    return size > 0 ? (size_t)size : 0;
}

bool rtk_keys_sign(const key_pair *keys, const char *offer, const char *answer,
                   uint8_t *signature) {
    digest hash = signed_digest(offer, answer);
    uint8_t der[DER_SIGNATURE_CAPACITY];
    size_t size = sizeof der;
    EVP_PKEY *key = import_key(keys->public_key, keys->private_key);
    EVP_PKEY_CTX *context = key != NULL ? EVP_PKEY_CTX_new(key, NULL) : NULL;
    bool made = context != NULL && EVP_PKEY_sign_init(context) == 1 &&
                EVP_PKEY_sign(context, der, &size, hash.bytes, DIGEST_SIZE) == 1;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    return made && signature_from_der(der, size, signature);
}

bool rtk_keys_verify(const uint8_t *public_key, const char *offer, const char *answer,
                     const uint8_t *signature) {
    digest hash = signed_digest(offer, answer);
    uint8_t der[DER_SIGNATURE_CAPACITY];
    size_t size = signature_to_der(signature, der);
    EVP_PKEY *key = import_key(public_key, NULL);
    EVP_PKEY_CTX *context = key != NULL ? EVP_PKEY_CTX_new(key, NULL) : NULL;
    bool genuine = context != NULL && EVP_PKEY_verify_init(context) == 1 &&
                   EVP_PKEY_verify(context, der, size, hash.bytes, DIGEST_SIZE) == 1;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    return genuine;
}

/* Sealing */

/* Encrypts and writes the `mac`, or decrypts and checks it. */
static bool run_cipher(const tag *secret, bool sealing, const uint8_t *nonce, const uint8_t *in,
                       size_t size, uint8_t *out, uint8_t *mac) {
    digest key = rtk_digest_of("Retick signalling", secret, sizeof *secret);
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    int written = 0;
    bool done =
        cipher != NULL &&
        EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), NULL, key.bytes, nonce, sealing) == 1 &&
        EVP_CipherUpdate(cipher, out, &written, in, (int)size) == 1 &&
        (sealing || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, SEAL_MAC_SIZE, mac) == 1) &&
        EVP_CipherFinal_ex(cipher, out + written, &written) == 1 &&
        (!sealing || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, SEAL_MAC_SIZE, mac) == 1);
    EVP_CIPHER_CTX_free(cipher);
    OPENSSL_cleanse(&key, sizeof key);
    return done;
}

bool rtk_keys_seal(const tag *secret, const void *plain, size_t size, uint8_t *sealed) {
    uint8_t *text = sealed + SEAL_NONCE_SIZE;
    return RAND_bytes(sealed, SEAL_NONCE_SIZE) == 1 &&
           run_cipher(secret, true, sealed, plain, size, text, text + size);
}

bool rtk_keys_unseal(const tag *secret, const uint8_t *sealed, size_t size, void *plain) {
    const uint8_t *text = sealed + SEAL_NONCE_SIZE;
    uint8_t mac[SEAL_MAC_SIZE];
    memcpy(mac, text + size, sizeof mac);
    return run_cipher(secret, false, sealed, text, size, plain, mac);
}
