# Saved with a BOM and CRLF.
op: Neg
inputs:
  x: {dtype: F32, data: 1e-5}
expect: -1.0e-05
