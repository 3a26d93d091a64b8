#include "device/serial_port.h"
#include "util/clock.h"
#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REOPEN_MICROSECONDS = 50000 };

/* A UART loses bits when the two ends' rates differ by more. */
static const double rate_tolerance = 0.03;

/* Linux's termios2 takes any rate, and then tells which one the driver has chosen. */
static bool configure(int descriptor, uint64_t baud, problem *why) {
    struct termios2 settings;
    if (ioctl(descriptor, TCGETS2, &settings) != 0) {
        return FAIL(why, "%s", errno == ENOTTY ? "not a serial port" : strerror(errno));
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        return FAIL(why, "%s",
                    errno == EWOULDBLOCK ? "another program is using it" : strerror(errno));
    }
    settings.c_iflag = settings.c_oflag = settings.c_lflag = 0;
    settings.c_cflag = (settings.c_cflag & HUPCL) | CS8 | CLOCAL | CREAD | BOTHER;
    settings.c_ispeed = settings.c_ospeed = (speed_t)baud;
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    if (ioctl(descriptor, TCSETS2, &settings) != 0 || ioctl(descriptor, TCGETS2, &settings) != 0 ||
        fabs((double)settings.c_ospeed / (double)baud - 1) > rate_tolerance) {
        return FAIL(why, "its driver does not take --baud %" PRIu64, baud);
    }
    return true;
}

bool serial_open(channel *port, problem *why) {
    const int descriptor = open(port->device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(why, "%s: %s", port->device, strerror(errno));
    }
    if (!configure(descriptor, port->baud, why)) {
        close(descriptor);
        return FAIL_AT(why, "%s", port->device);
    }
    port->descriptor = descriptor;
    port->closed = false;
    return true;
}

void serial_reopen(channel *port, double deadline) {
    /* While it is open, the board would come back under another name. */
    close(port->descriptor);
    port->descriptor = -1;
    problem unused;
    do {
        usleep(REOPEN_MICROSECONDS);
    } while (!serial_open(port, &unused) && monotonic_seconds() < deadline);
}
