// Elementary functions that give the same bits on every machine, which the C library's do not promise.
// Use them wherever a result reaches the output. They are accurate to a few units in the last place.
#pragma once

#define PI 3.14159265358979323846

double maths_sin(double radians);
double maths_cos(double radians);
double maths_sin_degrees(double degrees); // exact at multiples of 90
double maths_cos_degrees(double degrees);
double maths_atan2(double y, double x);
double maths_acos(double x);
double maths_exp(double x);
double maths_log(double x);
double maths_pow(double base, double exponent); // base >= 0
double maths_cbrt(double x);
double maths_round_decimals(double x, int decimals);
