# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: concat/tflite_micro_bool
op: concat
params: {axis: 0}
inputs:
  x0: {dtype: bool, shape: [17], data: [true, true, true, true, true, false, true, false, false, false, false, false, true, false, true, false, false]}
  x1: {dtype: bool, shape: [1], data: [true]}
output: {dtype: bool}
expect: {dtype: bool, shape: [18], data: [true, true, true, true, true, false, true, false, false, false, false, false, true, false, true, false, false, true]}
---
name: concat/tflite_micro_float32
op: concat
params: {axis: -2}
inputs:
  x0: {dtype: float32, shape: [1, 1, 2, 21], data: [2.687, 1.085, -0.6308, 0.4331, 2.896, 3.529, -6.327, -2.903, -3.02, -2.641, 0.2958, -5.9, 1.675, 1.119, 3.777, -4.909, 2.084, 3.436, 2.887, -4.621, 1.363, 0.1201, -5.23, 2.41, 0.06427, -2.159, -3.245, -4.618, -0.2601, 3.998, 3.712, 3.203, 4.037, 3.69, -5.142, -4.582, 4.075, -4.257, 1.166, -6.715, 0.4911, 1.431]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 1, 2, 21], data: [2.687, 1.085, -0.6308, 0.4331, 2.896, 3.529, -6.327, -2.903, -3.02, -2.641, 0.2958, -5.9, 1.675, 1.119, 3.777, -4.909, 2.084, 3.436, 2.887, -4.621, 1.363, 0.1201, -5.23, 2.41, 0.06427, -2.159, -3.245, -4.618, -0.2601, 3.998, 3.712, 3.203, 4.037, 3.69, -5.142, -4.582, 4.075, -4.257, 1.166, -6.715, 0.4911, 1.431]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: concat/tflite_micro_int16
op: concat
params: {axis: -1}
inputs:
  x0: {dtype: int16, shape: [32], scale: 0.000236, zero_point: 0, data: [-13940, -16694, -22425, -11380, 32767, -9561, -9322, 16523, 4294, -1238, 14777, -4280, 26369, -14577, -13541, -20579, 21863, 19667, -9964, -17044, -11470, -14131, 6659, -19480, -22096, -6317, 32023, -11745, -18836, -11449, 60, 21782]}
  x1: {dtype: int16, shape: [2], scale: 0.000236, zero_point: 0, data: [14153, 2225]}
  x2: {dtype: int16, shape: [2], scale: 0.000236, zero_point: 0, data: [29564, -8561]}
  x3: {dtype: int16, shape: [3], scale: 0.000236, zero_point: 0, data: [-14439, -659, -22244]}
  x4: {dtype: int16, shape: [4], scale: 0.000236, zero_point: 0, data: [3989, -14720, 19953, -9750]}
output: {dtype: int16, scale: 0.000236, zero_point: 0}
expect: {dtype: int16, shape: [43], data: [-13940, -16694, -22425, -11380, 32767, -9561, -9322, 16523, 4294, -1238, 14777, -4280, 26369, -14577, -13541, -20579, 21863, 19667, -9964, -17044, -11470, -14131, 6659, -19480, -22096, -6317, 32023, -11745, -18836, -11449, 60, 21782, 14153, 2225, 29564, -8561, -14439, -659, -22244, 3989, -14720, 19953, -9750]}
---
name: concat/tflite_micro_int32
op: concat
params: {axis: -1}
inputs:
  x0: {dtype: int32, shape: [26], data: [295, -1871, 713, 447, -696, -36, 15970, 13537, 900, -2563, 2907, -2267, -1108, 846, -5128, 1418, 2436, 511, -3263, 16054, -734, 993, 2896, -7482, 933, 3134]}
  x1: {dtype: int32, shape: [2], data: [-111, -1829]}
  x2: {dtype: int32, shape: [1], data: [5672]}
  x3: {dtype: int32, shape: [1], data: [10591]}
  x4: {dtype: int32, shape: [2], data: [-26529, 571]}
output: {dtype: int32}
expect: {dtype: int32, shape: [32], data: [295, -1871, 713, 447, -696, -36, 15970, 13537, 900, -2563, 2907, -2267, -1108, 846, -5128, 1418, 2436, 511, -3263, 16054, -734, 993, 2896, -7482, 933, 3134, -111, -1829, 5672, 10591, -26529, 571]}
---
name: concat/tflite_micro_int64
op: concat
params: {axis: 3}
inputs:
  x0: {dtype: int64, shape: [1, 1, 1, 2, 3], data: [-11417450, 815724840, 7691, 4885695, -1055075211, 933620]}
  x1: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [22226978, -12021343, -233322696]}
  x2: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [-154658, 24149098, -23254697]}
  x3: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [55168232, -140406271, 124319]}
  x4: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [45062050, 46624, 918064523]}
  x5: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [-16080620, 452016642, 12475242]}
  x6: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [-151611610, -726939, 258326]}
  x7: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [8134556, 377863804, 105510]}
  x8: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [37484, -1208268, -51659]}
  x9: {dtype: int64, shape: [1, 1, 1, 1, 3], data: [-5296532, -990561, 1056128]}
output: {dtype: int64}
expect: {dtype: int64, shape: [1, 1, 1, 11, 3], data: [-11417450, 815724840, 7691, 4885695, -1055075211, 933620, 22226978, -12021343, -233322696, -154658, 24149098, -23254697, 55168232, -140406271, 124319, 45062050, 46624, 918064523, -16080620, 452016642, 12475242, -151611610, -726939, 258326, 8134556, 377863804, 105510, 37484, -1208268, -51659, -5296532, -990561, 1056128]}
---
name: concat/tflite_micro_int8
op: concat
params: {axis: -1}
inputs:
  x0: {dtype: int8, shape: [1], scale: 0.08262, zero_point: 0, data: [-62]}
  x1: {dtype: int8, shape: [1], scale: 0.08262, zero_point: 0, data: [-47]}
  x2: {dtype: int8, shape: [2], scale: 0.08262, zero_point: 0, data: [4, -60]}
  x3: {dtype: int8, shape: [3], scale: 0.08262, zero_point: 0, data: [-107, 46, 51]}
  x4: {dtype: int8, shape: [3], scale: 0.08262, zero_point: 0, data: [-18, 27, -111]}
  x5: {dtype: int8, shape: [4], scale: 0.08262, zero_point: 0, data: [45, -36, -113, -26]}
  x6: {dtype: int8, shape: [3], scale: 0.08262, zero_point: 0, data: [-104, -1, -112]}
  x7: {dtype: int8, shape: [4], scale: 0.08262, zero_point: 0, data: [49, -79, -68, 39]}
  x8: {dtype: int8, shape: [4], scale: 0.08262, zero_point: 0, data: [17, -71, -88, 20]}
  x9: {dtype: int8, shape: [1], scale: 0.08262, zero_point: 0, data: [26]}
output: {dtype: int8, scale: 0.08262, zero_point: 0}
expect: {dtype: int8, shape: [26], data: [-62, -47, 4, -60, -107, 46, 51, -18, 27, -111, 45, -36, -113, -26, -104, -1, -112, 49, -79, -68, 39, 17, -71, -88, 20, 26]}
