#define N 2
#define W                                                                                          \
    { 1, 2 }
