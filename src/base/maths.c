#include "base/maths.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// Constants split in two, so that a whole multiple of the first part is exact (Cody and Waite).
static const double HALF_PI_HIGH = 1.57079632673412561417, HALF_PI_LOW = 6.07710050650619224932e-11;
static const double LN2_HIGH = 6.93147180369123816490e-01, LN2_LOW = 1.90821492927058770002e-10;

// sin(quarters * pi/2 + x) for |x| <= pi/4, by Taylor's series.
static double sine_in_quadrant(double quarters, double x)
{
    if (isnan(x)) return x;
    int quadrant = (int)(quarters - 4 * floor(quarters / 4)) & 3;
    int first_power = quadrant & 1 ? 0 : 1;
    double sum = 1;
    for (int power = 16 + first_power; power > first_power; power -= 2)
        sum = 1 - sum * (x * x / (power * (power - 1)));
    if (first_power) sum *= x;
    return quadrant & 2 ? 0 - sum : sum;
}

static double shifted_sine(double radians, int extra_quarters)
{
    double quarters = nearbyint(radians * (2 / PI));
    return sine_in_quadrant(quarters + extra_quarters, radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW);
}

static double shifted_sine_degrees(double degrees, int extra_quarters)
{
    double quarters = nearbyint(degrees / 90);
    return sine_in_quadrant(quarters + extra_quarters, (degrees - 90 * quarters) * (PI / 180));
}

double maths_sin(double radians)
{
    return shifted_sine(radians, 0);
}

double maths_cos(double radians)
{
    return shifted_sine(radians, 1);
}

double maths_sin_degrees(double degrees)
{
    return shifted_sine_degrees(degrees, 0);
}

double maths_cos_degrees(double degrees)
{
    return shifted_sine_degrees(degrees, 1);
}

// x + x^3/3 + x^5/5 + ... with `square` = x^2 (artanh), or -x^2 (arctan). For |x| <= 0.2.
static double odd_series(double x, double square)
{
    double sum = 0;
    for (int power = 23; power > 0; power -= 2)
        sum = 1.0 / power + sum * square;
    return x * sum;
}

double maths_atan2(double y, double x)
{
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0) return 0;
    double t = up > across ? across / up : up / across;
    for (int halving = 0; halving < 2; halving++)
        t /= 1 + sqrt(1 + t * t);
    double angle = 4 * odd_series(t, -t * t);
    if (up > across) angle = PI / 2 - angle;
    if (x < 0) angle = PI - angle;
    return y < 0 ? -angle : angle;
}

double maths_acos(double x)
{
    x = fmin(fmax(x, -1), 1);
    return maths_atan2(sqrt((1 - x) * (1 + x)), x);
}

double maths_exp(double x)
{
    if (isnan(x)) return x;
    if (x < -745) return 0;
    if (x > 709.7) return HUGE_VAL;
    double doublings = nearbyint(x / (LN2_HIGH + LN2_LOW));
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int power = 13; power > 0; power--)
        sum = 1 + sum * (rest / power);
    return ldexp(sum, (int)doublings);
}

double maths_log(double x)
{
    if (x <= 0) return -HUGE_VAL;
    int doublings;
    double mantissa = frexp(x, &doublings);
    if (mantissa < 0.70710678118654752) {
        mantissa *= 2;
        doublings--;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    return doublings * LN2_HIGH + (2 * odd_series(s, s * s) + doublings * LN2_LOW);
}

double maths_pow(double base, double exponent)
{
    if (exponent == 0) return 1;
    return base > 0 ? maths_exp(exponent * maths_log(base)) : 0;
}

double maths_cbrt(double x)
{
    if (x == 0) return 0;
    // A third of the exponent is right to within 4%. Two steps of Halley's method and one of Newton's do the rest.
    uint64_t bits;
    double root = fabs(x);
    memcpy(&bits, &root, sizeof bits);
    bits = bits / 3 + 0x2A9F7893782DA1CEu;
    memcpy(&root, &bits, sizeof root);
    root = copysign(root, x);
    for (int step = 0; step < 2; step++)
        root *= (root * root * root + 2 * x) / (2 * root * root * root + x);
    return root - (root - x / (root * root)) / 3;
}

double maths_round_decimals(double x, int decimals)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    return nearbyint(x * scale) / scale + 0.0; // adding zero turns -0 into 0
}
