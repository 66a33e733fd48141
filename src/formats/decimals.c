#include "formats/decimals.h"

#include <assert.h>
#include <math.h>

enum { LONGEST_NUMBER = 32 };

static const char PAIRS[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                            "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                            "8081828384858687888990919293949596979899";

static char *put_whole(char *to, uint64_t whole)
{
    if (whole >= 10) to = put_whole(to, whole / 10);
    *to = (char)('0' + whole % 10);
    return to + 1;
}

// Signs and lengths are as good as random, so nothing here branches on them.
static char *put_number(char *to, int64_t millionths)
{
    *to = '-';
    to += millionths < 0;
    uint64_t size = (uint64_t)(millionths < 0 ? -millionths : millionths);
    to = put_whole(to, size / 1000000);

    uint32_t fraction = (uint32_t)(size % 1000000);
    char digits[8] = {'.'};
    memcpy(digits + 1, PAIRS + 2 * (fraction / 10000), 2);
    memcpy(digits + 3, PAIRS + 2 * (fraction / 100 % 100), 2);
    memcpy(digits + 5, PAIRS + 2 * (fraction % 100), 2);
    memcpy(to, digits, sizeof digits);
    int length = 0;
    for (int place = 1; place <= MOST_DECIMALS; place++)
        length = digits[place] != '0' ? place + 1 : length;
    return to + length;
}

static inline char *put_rounded(char *to, double number, int decimals)
{
    static const int POWERS[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
    static const double LARGEST = 1e12; // its millionths fit in 64 bits
    if (!(fabs(number) < LARGEST)) number = copysign(LARGEST, number);
    return put_number(to, (int64_t)nearbyint(number * POWERS[decimals]) * POWERS[MOST_DECIMALS - decimals]);
}

void decimals_append(Buffer *text, const float *numbers, int count, int decimals)
{
    assert(decimals >= 0 && decimals <= MOST_DECIMALS);
    char *to = buffer_extend(text, (size_t)count * LONGEST_NUMBER);
    for (int i = 0; i < count; i++) {
        *to = ',';
        to = put_rounded(to + (i > 0), numbers[i], decimals);
    }
    *to = '\0';
    text->size = (size_t)(to - text->data);
}

void decimals_append_doubles(Buffer *text, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char digits[LONGEST_NUMBER] = {','};
        buffer_append(text, digits, (size_t)(put_rounded(digits + (i > 0), numbers[i], MOST_DECIMALS) - digits));
    }
}
