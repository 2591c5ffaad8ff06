#include <retick/decimal.h>

#include <stdbool.h>
#include <string.h>

#include <retick/scalar.h>

/* An exponent is read up to here, which no count of digits can make up for. */
#define EXPONENT_LIMIT (INT64_C(1) << 56)

typedef struct span {
    const char *at;
    const char *end;
} span;

/* A number taken apart. Its digits are those of `whole` and then those of `fraction`. */
typedef struct numeral {
    bool negative;
    span whole;
    span fraction;
    int64_t point; /* how many digits stand before the point, once the exponent has moved it */
} numeral;

static int64_t length_of(span text) {
    return text.end - text.at;
}

static bool take(span *text, char wanted) {
    if (text->at == text->end || *text->at != wanted) {
        return false;
    }
    text->at++;
    return true;
}

/* Takes an optional sign, and tells whether it was a minus. */
static bool take_sign(span *text) {
    return !take(text, '+') && take(text, '-');
}

static span take_digits(span *text) {
    const char *start = text->at;
    while (text->at != text->end && *text->at >= '0' && *text->at <= '9') {
        text->at++;
    }
    return (span){start, text->at};
}

static bool take_exponent(span *text, int64_t *exponent) {
    bool negative = take_sign(text);
    span digits = take_digits(text);
    int64_t size = 0;
    for (const char *at = digits.at; at != digits.end && size < EXPONENT_LIMIT; at++) {
        size = size * 10 + (*at - '0');
    }
    *exponent = negative ? -size : size;
    return length_of(digits) > 0;
}

static int64_t digit_count(const numeral *number) {
    return length_of(number->whole) + length_of(number->fraction);
}

static bool read_numeral(span text, numeral *number) {
    number->negative = take_sign(&text);
    number->whole = take_digits(&text);
    number->fraction = take(&text, '.') ? take_digits(&text) : (span){text.at, text.at};
    int64_t exponent = 0;
    if ((take(&text, 'e') || take(&text, 'E')) && !take_exponent(&text, &exponent)) {
        return false;
    }
    number->point = length_of(number->whole) + exponent;
    return digit_count(number) > 0 && text.at == text.end;
}

/* Zeros stand on both sides of the written digits. */
static uint64_t digit_at(const numeral *number, int64_t index) {
    if (index < 0 || index >= digit_count(number)) {
        return 0;
    }
    int64_t whole = length_of(number->whole);
    const char *at = index < whole ? number->whole.at + index : number->fraction.at + index - whole;
    return (uint64_t)(*at - '0');
}

static bool whole_part(const numeral *number, uint64_t limit, uint64_t *whole) {
    *whole = 0;
    for (int64_t i = 0; i < number->point && (*whole != 0 || i < digit_count(number)); i++) {
        uint64_t digit = digit_at(number, i);
        if (*whole > (limit - digit) / 10) {
            return false;
        }
        *whole = *whole * 10 + digit;
    }
    return true;
}

/* Dividing by ten from the last digit to the first floors exactly, however many digits there are.
 * One more bit than is wanted then decides the rounding. */
static uint64_t fraction_part(const numeral *number, uint32_t bits) {
    uint64_t halves = 0;
    for (int64_t i = digit_count(number) - 1; i >= number->point && (halves != 0 || i >= 0); i--) {
        halves = ((digit_at(number, i) << (bits + 1)) + halves) / 10;
    }
    return (halves + 1) / 2;
}

rtk_status rtk_decimal_parse(const char *text, size_t length, uint32_t fraction_bits,
                             int64_t *value) {
    if (text == NULL || value == NULL || fraction_bits > RTK_DECIMAL_MAX_BITS) {
        return RTK_BAD_ARGUMENT;
    }
    numeral number;
    if (!read_numeral((span){text, text + length}, &number)) {
        return RTK_BAD_NUMBER;
    }
    uint64_t limit = (uint64_t)INT64_MAX + (number.negative ? 1 : 0);
    uint64_t whole = 0;
    if (!whole_part(&number, limit >> fraction_bits, &whole)) {
        return RTK_NUMBER_TOO_LARGE;
    }
    uint64_t size = (whole << fraction_bits) + fraction_part(&number, fraction_bits);
    if (size > limit) {
        return RTK_NUMBER_TOO_LARGE;
    }
    *value = number.negative && size > 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return RTK_OK;
}

rtk_status rtk_fix16_parse(const char *text, fix16_t *value) {
    if (text == NULL || value == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_wide wide = 0;
    rtk_status status = rtk_decimal_parse(text, strlen(text), RTK_FIX16_BITS, &wide);
    if (status != RTK_OK) {
        return status;
    }
    if (wide < INT32_MIN || wide > INT32_MAX) {
        return RTK_NUMBER_TOO_LARGE;
    }
    *value = (fix16_t)wide;
    return RTK_OK;
}

/* Writes the digits of `value`, the first being that of `place`, a power of ten. */
static char *put_digits(char *out, uint64_t value, uint64_t place) {
    for (; place > 0; place /= 10) {
        *out++ = "0123456789"[value / place % 10];
    }
    return out;
}

static char *put_whole(char *out, uint64_t whole) {
    uint64_t place = 1;
    while (whole / place >= 10) {
        place *= 10;
    }
    return put_digits(out, whole, place);
}

/* Ten digits always tell 30 bits apart, so the products stay below 10^10 * 2^30 < 2^64. */
static void put_fraction(char *out, uint64_t fraction, uint32_t bits) {
    uint64_t half = UINT64_C(1) << (bits - 1);
    uint64_t scale = 1;
    uint64_t digits = 0;
    do {
        scale *= 10;
        digits = (fraction * scale + half) >> bits;
    } while (((digits << bits) + scale / 2) / scale != fraction);
    *out++ = '.';
    put_digits(out, digits, scale / 10);
}

rtk_decimal rtk_decimal_print(int64_t value, uint32_t fraction_bits) {
    rtk_decimal printed = {{0}};
    if (fraction_bits > RTK_DECIMAL_MAX_BITS) {
        return printed;
    }
    char *out = printed.text;
    if (value < 0) {
        *out++ = '-';
    }
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    out = put_whole(out, size >> fraction_bits);
    uint64_t fraction = size & ((UINT64_C(1) << fraction_bits) - 1);
    if (fraction != 0) {
        put_fraction(out, fraction, fraction_bits);
    }
    return printed;
}
