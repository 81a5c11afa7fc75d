import random
import resource
import socket

# Below the range that the system hands to outgoing connections, so that a
# server's port is still free when a test restarts it.
CANDIDATES = range(10_000, 32_000, 2)


def free_port():
    """A loopback port that is free, as is the next one, which `serve --lan` takes for HTTPS."""
    while True:
        port = random.SystemRandom().choice(CANDIDATES)
        if not is_listening(port) and not is_listening(port + 1):
            return port


def allow_many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
