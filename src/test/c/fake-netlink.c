/*
 * A stand-in for the kernel's side of netlink, for what no interface in the tests offers: FEC counts, the reason for a link
 * down, PFC and modules. rdmawatch's tests call respond(). Preloaded into ethtool or dcb, it takes their requests too, so that
 * both decode the same replies and nothing reaches a kernel.
 *
 * The file has 32 pages of 256 bytes for each of the module's two addresses, and then the link's state and substate.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <linux/dcbnl.h>
#include <linux/ethtool_netlink.h>
#include <linux/genetlink.h>
#include <linux/rtnetlink.h>

enum { FAMILY = 77, INDEX = 7, PAGES = 32, PAGE = 256, HALF = 128 };
static const char NAME[] = "fake0";

static struct {
  unsigned char eeprom[2][PAGES][PAGE];
  __u8 state, substate;
} nic;

static struct nlmsghdr *reply;

static void *value_of(const struct nlattr *attribute) { return (char *)attribute + NLA_HDRLEN; }

static const struct nlattr *find(const void *from, int length, int type) {
  for (const struct nlattr *each = from; length >= NLA_HDRLEN && each->nla_len >= NLA_HDRLEN;) {
    if ((each->nla_type & NLA_TYPE_MASK) == type) return each;
    length -= NLA_ALIGN(each->nla_len);
    each = (const void *)((const char *)each + NLA_ALIGN(each->nla_len));
  }
  return NULL;
}

/* -1 unless it is there with just that size, as the kernel's policies demand. */
static long number(const void *from, int length, int type, size_t size) {
  const struct nlattr *found = find(from, length, type);
  if (!found || found->nla_len != NLA_HDRLEN + size) return -1;
  return size == sizeof(__u8) ? *(__u8 *)value_of(found) : *(__u32 *)value_of(found);
}

static int names(const struct nlattr *attribute, const char *name) {
  return attribute && attribute->nla_len == NLA_HDRLEN + strlen(name) + 1 && !strcmp(value_of(attribute), name);
}

static void *append(const void *bytes, size_t length) {
  void *end = (char *)reply + reply->nlmsg_len;
  memset(end, 0, NLMSG_ALIGN(length));
  memcpy(end, bytes, length);
  reply->nlmsg_len += NLMSG_ALIGN(length);
  return end;
}

static struct nlattr *put(int type, const void *value, size_t length) {
  struct nlattr *attribute = append(&(struct nlattr){NLA_HDRLEN + length, type}, NLA_HDRLEN);
  append(value, length);
  return attribute;
}

#define PUT(type, ...) put(type, &(__VA_ARGS__), sizeof(__VA_ARGS__))

static void end_nest(struct nlattr *nest) { nest->nla_len = (char *)reply + reply->nlmsg_len - (char *)nest; }

/* Gives the request's flags, or -1 if it is about another interface. */
static long begin(int command, int header_type, const void *asked, int length) {
  const struct nlattr *header = find(asked, length, header_type);
  if (!header || !(header->nla_type & NLA_F_NESTED)) return -1;
  const void *inside = value_of(header);
  int size = header->nla_len - NLA_HDRLEN;
  append(&(struct genlmsghdr){.cmd = command, .version = ETHTOOL_GENL_VERSION}, GENL_HDRLEN);
  struct nlattr *nest = put(header_type | NLA_F_NESTED, "", 0);
  PUT(ETHTOOL_A_HEADER_DEV_INDEX, (__u32){INDEX});
  PUT(ETHTOOL_A_HEADER_DEV_NAME, NAME);
  end_nest(nest);
  /* ethtool goes by name, and asks for statistics only where it can read the kernel's policies. */
  if (names(find(inside, size, ETHTOOL_A_HEADER_DEV_NAME), NAME)) return ETHTOOL_FLAG_STATS;
  return number(inside, size, ETHTOOL_A_HEADER_DEV_INDEX, 4) == INDEX ? number(inside, size, ETHTOOL_A_HEADER_FLAGS, 4) : -1;
}

static int link_state(const void *asked, int length) {
  long flags = begin(ETHTOOL_MSG_LINKSTATE_GET_REPLY, ETHTOOL_A_LINKSTATE_HEADER, asked, length);
  if (flags < 0) return ENODEV;
  PUT(ETHTOOL_A_LINKSTATE_LINK, (__u8){0});
  PUT(ETHTOOL_A_LINKSTATE_EXT_STATE, nic.state);
  if (nic.substate) PUT(ETHTOOL_A_LINKSTATE_EXT_SUBSTATE, nic.substate);
  if (flags & ETHTOOL_FLAG_STATS) PUT(ETHTOOL_A_LINKSTATE_EXT_DOWN_CNT, (__u32){4000000000});
  return 0;
}

static int fec(const void *asked, int length) {
  long flags = begin(ETHTOOL_MSG_FEC_GET_REPLY, ETHTOOL_A_FEC_HEADER, asked, length);
  if (flags < 0) return ENODEV;
  PUT(ETHTOOL_A_FEC_AUTO, (__u8){1});
  struct nlattr *modes = put(ETHTOOL_A_FEC_MODES | NLA_F_NESTED, "", 0);
  PUT(ETHTOOL_A_BITSET_SIZE, (__u32){0});
  put(ETHTOOL_A_BITSET_BITS | NLA_F_NESTED, "", 0);
  end_nest(modes);
  if (flags & ETHTOOL_FLAG_STATS) {
    struct nlattr *nest = put(ETHTOOL_A_FEC_STATS | NLA_F_NESTED, "", 0);
    put(ETHTOOL_A_FEC_STAT_PAD, "", 0);
    PUT(ETHTOOL_A_FEC_STAT_CORRECTED, (__u64[]){9000000000, 4000000000, 5000000000});
    PUT(ETHTOOL_A_FEC_STAT_UNCORR, (__u64[]){17});
    put(ETHTOOL_A_FEC_STAT_CORR_BITS, "", 0);
    end_nest(nest);
  }
  return 0;
}

static int eeprom(const void *asked, int length) {
  if (begin(ETHTOOL_MSG_MODULE_EEPROM_GET_REPLY, ETHTOOL_A_MODULE_EEPROM_HEADER, asked, length) < 0) return ENODEV;
  long offset = number(asked, length, ETHTOOL_A_MODULE_EEPROM_OFFSET, 4);
  long size = number(asked, length, ETHTOOL_A_MODULE_EEPROM_LENGTH, 4);
  long page = number(asked, length, ETHTOOL_A_MODULE_EEPROM_PAGE, 1);
  long address = number(asked, length, ETHTOOL_A_MODULE_EEPROM_I2C_ADDRESS, 1) - 0x50;
  if (offset < (page ? HALF : 0) || size < 1 || offset + size > (offset < HALF ? HALF : PAGE)) return EINVAL;
  if (page < 0 || page >= PAGES || address < 0 || address > 1) return EINVAL;
  put(ETHTOOL_A_MODULE_EEPROM_DATA, nic.eeprom[address][page] + offset, size);
  return 0;
}

static int dcb(const struct dcbmsg *message, const void *asked, int length) {
  if (message->cmd != DCB_CMD_IEEE_GET) return EOPNOTSUPP;
  if (!names(find(asked, length, DCB_ATTR_IFNAME), NAME)) return ENODEV;
  append(message, sizeof *message);
  PUT(DCB_ATTR_IFNAME, NAME);
  struct nlattr *ieee = put(DCB_ATTR_IEEE, "", 0);
  PUT(DCB_ATTR_IEEE_PFC, (struct ieee_pfc){.pfc_cap = 8, .pfc_en = 1 << 3 | 1 << 7});
  struct nlattr *table = put(DCB_ATTR_IEEE_APP_TABLE, "", 0);
  PUT(DCB_ATTR_IEEE_APP, (struct dcb_app){IEEE_8021QAZ_APP_SEL_DGRAM, 3, 4791});
  PUT(DCB_ATTR_IEEE_APP, (struct dcb_app){IEEE_8021QAZ_APP_SEL_DSCP, 3, 26});
  end_nest(table);
  PUT(DCB_ATTR_IEEE_PEER_PFC, (struct ieee_pfc){.pfc_en = 1 << 4});
  end_nest(ieee);
  return 0;
}

/* ethtool needs the list of commands. */
static int family(const void *asked, int length) {
  if (!names(find(asked, length, CTRL_ATTR_FAMILY_NAME), ETHTOOL_GENL_NAME)) return ENOENT;
  append(&(struct genlmsghdr){.cmd = CTRL_CMD_NEWFAMILY}, GENL_HDRLEN);
  PUT(CTRL_ATTR_FAMILY_ID, (__u16){FAMILY});
  struct nlattr *commands = put(CTRL_ATTR_OPS, "", 0);
  for (__u32 command = 1; command <= ETHTOOL_MSG_MODULE_EEPROM_GET; command++) {
    struct nlattr *nest = put(command, "", 0);
    PUT(CTRL_ATTR_OP_ID, command);
    PUT(CTRL_ATTR_OP_FLAGS, (__u32){GENL_CMD_CAP_DO});
    end_nest(nest);
  }
  end_nest(commands);
  return 0;
}

/* Gives an errno. Both families' own headers have four bytes. */
static int handle(const struct nlmsghdr *request) {
  const struct genlmsghdr *generic = NLMSG_DATA(request);
  const void *asked = (const char *)generic + GENL_HDRLEN;
  int length = request->nlmsg_len - NLMSG_LENGTH(GENL_HDRLEN);
  if (!(request->nlmsg_flags & NLM_F_REQUEST)) return EINVAL;
  if (request->nlmsg_type == RTM_GETDCB) return dcb(NLMSG_DATA(request), asked, length);
  if (request->nlmsg_type == GENL_ID_CTRL && generic->cmd == CTRL_CMD_GETFAMILY) return family(asked, length);
  switch (request->nlmsg_type == FAMILY ? generic->cmd : 0) {
    case ETHTOOL_MSG_LINKSTATE_GET: return link_state(asked, length);
    case ETHTOOL_MSG_FEC_GET: return fec(asked, length);
    case ETHTOOL_MSG_MODULE_EEPROM_GET: return eeprom(asked, length);
    default: return EOPNOTSUPP;
  }
}

/* Writes one datagram, and gives its length. */
long respond(const char *file, const struct nlmsghdr *request, void *datagram) {
  FILE *in = fopen(file, "r");
  if (!in || fread(&nic, sizeof nic, 1, in) != 1) return -1;
  fclose(in);
  reply = datagram;
  *reply = (struct nlmsghdr){NLMSG_HDRLEN, request->nlmsg_type, 0, request->nlmsg_seq, 0};
  int error = handle(request);
  if (error || request->nlmsg_flags & NLM_F_ACK) {
    reply = (void *)((char *)datagram + (error ? 0 : reply->nlmsg_len));
    *reply = (struct nlmsghdr){NLMSG_HDRLEN, NLMSG_ERROR, NLM_F_CAPPED, request->nlmsg_seq, 0};
    append(&(struct nlmsgerr){-error, *request}, sizeof(struct nlmsgerr));
  }
  return (char *)reply + reply->nlmsg_len - (char *)datagram;
}

/* In place of libmnl's and libc's. */
static long pending[512], pending_length;

ssize_t mnl_socket_sendto(const void *socket, const void *request, size_t length) {
  pending_length = respond(getenv("FAKE_NIC"), request, pending);
  return length;
}

ssize_t mnl_socket_recvfrom(const void *socket, void *buffer, size_t capacity) {
  long length = pending_length;
  pending_length = 0;
  if (length > 0) memcpy(buffer, pending, length);
  return length;
}

int ioctl(int descriptor, unsigned long request, ...) {
  errno = ENODEV;
  return -1;
}
