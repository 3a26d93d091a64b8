# The tests skip an adapter that was not built for want of its library.
adapters = []
foreach name, peer : {'xnnpack': ['XNNPACK', 'xnnpack.h'], 'onednn': ['dnnl', 'dnnl.h']}
  found = cc.find_library(peer[0], has_headers: peer[1], required: false)
  if found.found()
    adapters += executable(name + '_adapter', 'layer.c', name + '.c', dependencies: found)
  endif
endforeach

test('peers', executable('peer_tests', 'verdicts.c', dependencies: test_dep),
  env: test_env,
  depends: [karat_cli, adapters],
  timeout: 600,
)
