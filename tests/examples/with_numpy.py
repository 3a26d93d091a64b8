"""Karat's array calls on NumPy arrays, through ctypes."""

import ctypes

import numpy as np
from numpy.ctypeslib import ndpointer

floats = ndpointer(np.float32, flags="C_CONTIGUOUS")
mask_bytes = ndpointer(np.uint8, flags="C_CONTIGUOUS")

karat = ctypes.CDLL("libkarat.so.1")
karat.karat_exp_f32.argtypes = [floats, floats, ctypes.c_size_t]
karat.karat_exp_f32.restype = None
karat.karat_where_zeros_bits_f32.argtypes = [mask_bytes, floats, ctypes.c_size_t]
karat.karat_where_zeros_bits_f32.restype = None

x = np.linspace(-5, 5, 1001, dtype=np.float32)
y = np.empty_like(x)
karat.karat_exp_f32(x, y, x.size)
np.testing.assert_array_max_ulp(y, np.exp(x.astype(np.float64)).astype(np.float32), 1)

karat.karat_where_zeros_bits_f32(np.packbits(x >= 0, bitorder="little"), y, y.size)
print(np.count_nonzero(y), y[500])
