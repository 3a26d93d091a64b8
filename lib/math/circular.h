/* sin and cos of any float, within 1 ULP. Infinities give NaN. */
#ifndef KARAT_MATH_CIRCULAR_H
#define KARAT_MATH_CIRCULAR_H

float karat_sine(float x);
float karat_cosine(float x);

#endif
