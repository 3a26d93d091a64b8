/* w */
const int8_t w[2][2] = {{0xff, (q7_t)2}, // c
                        {3u, -4}};
