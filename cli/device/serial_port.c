#include "device/serial_port.h"
#include "util/pool.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const struct speed {
    uint64_t baud;
    speed_t code;
} speeds[] = {
    {1200, B1200},       {2400, B2400},       {4800, B4800},       {9600, B9600},
    {19200, B19200},     {38400, B38400},     {57600, B57600},     {115200, B115200},
    {230400, B230400},   {460800, B460800},   {500000, B500000},   {921600, B921600},
    {1000000, B1000000}, {1500000, B1500000}, {2000000, B2000000}, {3000000, B3000000},
    {4000000, B4000000},
};

static bool configure(int descriptor, speed_t speed) {
    struct termios settings;
    if (tcgetattr(descriptor, &settings) != 0) {
        return false;
    }
    cfmakeraw(&settings);
    settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(tcflag_t)(CSTOPB | CRTSCTS);
    settings.c_iflag &= ~(tcflag_t)IXOFF;
    return cfsetspeed(&settings, speed) == 0 && tcsetattr(descriptor, TCSANOW, &settings) == 0;
}

bool serial_open(const char *device, uint64_t baud, channel *port, problem *why) {
    const struct speed *speed = speeds;
    while (speed->baud != baud) {
        if (++speed == speeds + COUNT_OF(speeds)) {
            return FAIL(why, "--baud %" PRIu64 " is not a standard rate, such as 115200", baud);
        }
    }
    const int descriptor = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(why, "%s: %s", device, strerror(errno));
    }
    if (!configure(descriptor, speed->code)) {
        problem_set(why, "%s: %s", device, errno == ENOTTY ? "not a serial port" : strerror(errno));
        close(descriptor);
        return false;
    }
    *port = (channel){.descriptor = descriptor};
    return true;
}
