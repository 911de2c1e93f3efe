package io.rdmawatch.source.netdev;

/** The kernel's numbers, under the names of its headers, against which a test checks each one. A name with {@code __} is the offset of a struct's field. */
final class Uapi {
    static final int NETLINK_GENERIC = 16;
    static final int NLMSG_HDRLEN = 16;
    static final int NLMSGHDR__NLMSG_TYPE = 4;
    static final int NLMSG_ERROR = 2;
    static final int NLM_F_REQUEST = 1;
    static final int NLA_HDRLEN = 4;
    static final int NLA_F_NESTED = 0x8000;
    static final int NLA_F_NET_BYTEORDER = 0x4000;

    static final int GENL_HDRLEN = 4;
    static final int GENL_ID_CTRL = 16;
    static final int CTRL_CMD_GETFAMILY = 3;
    static final int CTRL_ATTR_FAMILY_ID = 1;
    static final int CTRL_ATTR_FAMILY_NAME = 2;

    static final int RTM_GETLINK = 18;
    static final int SIZEOF_IFINFOMSG = 16;
    static final int IFINFOMSG__IFI_INDEX = 4;
    static final int IFLA_ADDRESS = 1;
    static final int IFLA_IFNAME = 3;

    static final int RTM_GETDCB = 78;
    static final int SIZEOF_DCBMSG = 4;
    static final int DCBMSG__CMD = 1;
    static final int DCB_CMD_IEEE_GET = 21;
    static final int DCB_ATTR_IFNAME = 1;
    static final int DCB_ATTR_IEEE = 13;
    static final int DCB_ATTR_IEEE_PFC = 2;
    static final int DCB_ATTR_IEEE_APP_TABLE = 3;
    static final int DCB_ATTR_IEEE_APP = 1;
    static final int IEEE_PFC__PFC_EN = 1;
    static final int DCB_APP__SELECTOR = 0;
    static final int IEEE_8021QAZ_APP_SEL_DSCP = 5;

    static final int ETHTOOL_GSSET_INFO = 0x37;
    static final int ETHTOOL_GSTRINGS = 0x1b;
    static final int ETHTOOL_GSTATS = 0x1d;
    static final int ETH_SS_STATS = 1;
    static final int ETH_GSTRING_LEN = 32;
    static final int ETHTOOL_SSET_INFO__SSET_MASK = 8;
    static final int ETHTOOL_SSET_INFO__DATA = 16;
    static final int ETHTOOL_GSTRINGS__LEN = 8;
    static final int ETHTOOL_GSTRINGS__DATA = 12;
    static final int ETHTOOL_STATS__N_STATS = 4;
    static final int ETHTOOL_STATS__DATA = 8;

    static final int ETHTOOL_GENL_VERSION = 1;
    static final int ETHTOOL_A_HEADER_DEV_INDEX = 1;
    static final int ETHTOOL_A_HEADER_FLAGS = 3;
    static final int ETHTOOL_FLAG_STATS = 4;

    static final int ETHTOOL_MSG_LINKSTATE_GET = 6;
    static final int ETHTOOL_A_LINKSTATE_HEADER = 1;
    static final int ETHTOOL_A_LINKSTATE_LINK = 2;
    static final int ETHTOOL_A_LINKSTATE_EXT_STATE = 5;
    static final int ETHTOOL_A_LINKSTATE_EXT_SUBSTATE = 6;
    static final int ETHTOOL_A_LINKSTATE_EXT_DOWN_CNT = 7;

    static final int ETHTOOL_MSG_FEC_GET = 29;
    static final int ETHTOOL_A_FEC_HEADER = 1;
    static final int ETHTOOL_A_FEC_STATS = 5;
    static final int ETHTOOL_A_FEC_STAT_CORRECTED = 2;
    static final int ETHTOOL_A_FEC_STAT_UNCORR = 3;

    static final int ETHTOOL_MSG_MODULE_EEPROM_GET = 31;
    static final int ETHTOOL_A_MODULE_EEPROM_HEADER = 1;
    static final int ETHTOOL_A_MODULE_EEPROM_OFFSET = 2;
    static final int ETHTOOL_A_MODULE_EEPROM_LENGTH = 3;
    static final int ETHTOOL_A_MODULE_EEPROM_PAGE = 4;
    static final int ETHTOOL_A_MODULE_EEPROM_I2C_ADDRESS = 6;
    static final int ETHTOOL_A_MODULE_EEPROM_DATA = 7;

    private Uapi() {}
}
