# The CLI and the runner both build these.
op_table_sources = files(
  'adapt_elementwise.c', 'adapt_layers.c', 'adapt_layout.c', 'call.c', 'table.c',
)
