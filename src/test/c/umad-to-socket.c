/*
 * Preloaded into mstreg and mstlink in place of libibumad's port. It opens no device: each MAD goes to the test's Unix socket, after
 * its destination LID, and the reply comes back the same way.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { STATUS = 4, LID = 28, HEADER_BYTES = 64, MAD_BYTES = 256 };

int umad_init(void) { return 0; }
size_t umad_size(void) { return HEADER_BYTES; }
void *umad_get_mad(void *umad) { return (char *)umad + HEADER_BYTES; }
int umad_register(void) { return 1; }
int umad_register_oui(void) { return 1; }
int umad_close_port(int port) { return close(port); }

int umad_open_port(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", getenv("SIMULATOR_SOCKET"));
  int port = socket(AF_UNIX, SOCK_STREAM, 0);
  return connect(port, (struct sockaddr *)&address, sizeof address) == 0 ? port : -errno;
}

int umad_send(int port, int agent, void *umad) {
  (void)agent;
  return write(port, (char *)umad + LID, 2) == 2 && write(port, umad_get_mad(umad), MAD_BYTES) == MAD_BYTES ? 0 : -EIO;
}

int umad_recv(int port, void *umad, int *length) {
  memset((char *)umad + STATUS, 0, 4);
  *length = MAD_BYTES;
  return recv(port, umad_get_mad(umad), MAD_BYTES, MSG_WAITALL) == MAD_BYTES ? 1 : -EIO;
}

/* The tools are only unpacked, and look for their register database where it would be installed. */
FILE *fopen64(const char *path, const char *mode) {
  FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
  char moved[PATH_MAX];
  snprintf(moved, sizeof moved, "%s%s", strstr(path, "/usr/share/mstflint/") == path ? getenv("MSTFLINT_ROOT") : "", path);
  return real(moved, mode);
}

FILE *fopen(const char *path, const char *mode) { return fopen64(path, mode); }
