#include "device/channel.h"
#include "util/clock.h"
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <unistd.h>

static bool wait_for(channel *self, short event) {
    struct pollfd watched = {.fd = self->descriptor, .events = event};
    const double longest = self->idle ? 1 : 1000;
    for (;;) {
        const double left = ceil((self->deadline - monotonic_seconds()) * 1000);
        if (left <= 0) {
            return false;
        }
        if (poll(&watched, 1, (int)fmin(left, longest)) > 0) {
            return true;
        }
        if (self->idle) {
            self->idle(self->context);
        }
    }
}

/* How many bytes a read or write moved. */
static size_t moved(channel *self, ssize_t result) {
    if (result == 0 || (result < 0 && errno != EAGAIN && errno != EINTR)) {
        self->closed = true;
    }
    return result > 0 ? (size_t)result : 0;
}

size_t channel_read(channel *self, void *data, size_t capacity) {
    size_t bytes = 0;
    while (bytes == 0 && !self->closed && wait_for(self, POLLIN)) {
        bytes = moved(self, read(self->descriptor, data, capacity));
    }
    return bytes;
}

bool channel_write(channel *self, const void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        if (self->closed || !wait_for(self, POLLOUT)) {
            return false;
        }
        done += moved(self, write(self->descriptor, (const char *)data + done, bytes - done));
    }
    return true;
}
