#include "oracle/forms.h"

#include <math.h>

double portable_exp(double x) {
    if (!(fabs(x) < 700)) {
        return isnan(x) ? x : x > 0 ? INFINITY : 0;
    }
    double halvings = round(x / M_LN2);
    double rest = x - halvings * M_LN2;
    double series = 1;
    for (int n = 14; n > 0; n--) {
        series = 1 + series * (rest / n);
    }
    return ldexp(series, (int)halvings);
}

double portable_log(double x) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    }
    int exponent = 0;
    double fraction = 2 * frexp(x, &exponent);
    double ratio = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int n = 35; n > 0; n -= 2) {
        series = 1.0 / n + series * ratio * ratio;
    }
    return 2 * ratio * series + (exponent - 1) * M_LN2;
}
