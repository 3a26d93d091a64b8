# Takes an installed Karat if there is one, or else the copy in subprojects/karat.
project('app', 'c')

executable('dense', 'dense.c', dependencies: dependency('karat', fallback: 'karat'))
