op: clamp
params: {min: 3.00000001, max: 90071992547.4}
inputs: {x: {dtype: int64, data: [1]}}
