subdir('linear')
