cli_sources += files(
  'binary.c', 'c_array.c', 'data_file.c', 'delimited.c', 'dump.c', 'file_kind.c',
  'golden_decode.c', 'inputs_decode.c', 'json_read.c', 'json_write.c', 'list.c', 'literal.c',
  'name_map.c', 'node.c', 'npy_header.c', 'number.c', 'out_folder.c', 'param_read.c',
  'param_write.c', 'quantization_decode.c', 'spec_arguments.c', 'spec_decode.c', 'spec_files.c',
  'spec_print.c', 'suite.c', 'suite_writer.c', 'tensor_decode.c', 'tensor_file.c',
  'tensor_print.c', 'yaml_file.c', 'yaml_tree.c',
)
