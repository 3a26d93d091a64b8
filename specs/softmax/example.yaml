# exp(200) overflows float32, so a kernel has to subtract each row's largest logit first.
name: softmax/example_huge_logits
op: softmax
inputs:
  x: [[200, 200, -200], [-200, -200, -200]]
expect: [[0.5, 0.5, 0], [0.33333334, 0.33333334, 0.33333334]]
tolerance: {ulp: 2}
