public_include = include_directories('.')
install_subdir('karat', install_dir: get_option('includedir'))
