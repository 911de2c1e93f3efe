package io.rdmawatch.source.netdev;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.platform.libc.KernelError;
import io.rdmawatch.platform.libc.NetSockets;
import io.rdmawatch.testing.NeedsTools;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our numbers beside those that a C program gets from the kernel's headers. */
@NeedsTools
class UapiTest {
    @TempDir
    Path folder;

    @Test
    void everyNumberSizeAndOffsetIsTheKernels() throws Exception {
        var ours = new LinkedHashMap<String, Integer>();
        for (Class<?> holder : List.of(Uapi.class, NetSockets.class, KernelError.class)) {
            for (Field field : holder.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !Modifier.isPrivate(field.getModifiers())) {
                    field.setAccessible(true);
                    ours.put(inC(field.getName()), field.getInt(null));
                }
            }
        }
        // What is laid out by the order of writing, and has no constant.
        ours.putAll(Map.of(
                "offsetof(struct nlmsghdr, nlmsg_flags)", 6,
                "offsetof(struct nlattr, nla_type)", 2,
                "offsetof(struct nlmsgerr, error)", 0,
                "offsetof(struct genlmsghdr, version)", 1,
                "offsetof(struct ethtool_gstrings, string_set)", 4,
                "offsetof(struct ifreq, ifr_name)", 0));

        List<String> names = List.copyOf(ours.keySet());
        List<Integer> values = KernelHeaders.evaluate(names, folder);

        var theirs = new LinkedHashMap<String, Integer>();
        names.forEach(name -> theirs.put(name, values.get(theirs.size())));
        assertThat(ours).hasSizeGreaterThan(80).isEqualTo(theirs);
    }

    @Test
    void eachReasonForALinkDownHasItsOwnWords() throws Exception {
        List<String[]> rows = """
                AUTONEG, AN_NO_PARTNER_DETECTED, OTHER, autonegotiation failed (no partner was detected)
                AUTONEG, AN_ACK_NOT_RECEIVED, OTHER, no acknowledgement
                AUTONEG, AN_NEXT_PAGE_EXCHANGE_FAILED, OTHER, next page
                AUTONEG, AN_NO_PARTNER_DETECTED_FORCE_MODE, OTHER, forced mode
                AUTONEG, AN_FEC_MISMATCH_DURING_OVERRIDE, OTHER, FEC modes differ
                AUTONEG, AN_NO_HCD, OTHER, share no speed
                LINK_TRAINING_FAILURE, LT_KR_FRAME_LOCK_NOT_ACQUIRED, SIGNAL, training failed (no frame lock)
                LINK_TRAINING_FAILURE, LT_KR_LINK_INHIBIT_TIMEOUT, SIGNAL, timed out
                LINK_TRAINING_FAILURE, LT_KR_LINK_PARTNER_DID_NOT_SET_RECEIVER_READY, SIGNAL, receiver was not ready
                LINK_TRAINING_FAILURE, LT_REMOTE_FAULT, SIGNAL, partner reports a fault
                LINK_LOGICAL_MISMATCH, LLM_PCS_DID_NOT_ACQUIRE_BLOCK_LOCK, OTHER, do not match (no block lock)
                LINK_LOGICAL_MISMATCH, LLM_PCS_DID_NOT_ACQUIRE_AM_LOCK, OTHER, alignment marker
                LINK_LOGICAL_MISMATCH, LLM_PCS_DID_NOT_GET_ALIGN_STATUS, OTHER, not aligned
                LINK_LOGICAL_MISMATCH, LLM_FC_FEC_IS_NOT_LOCKED, OTHER, Base-R FEC
                LINK_LOGICAL_MISMATCH, LLM_RS_FEC_IS_NOT_LOCKED, OTHER, RS-FEC
                BAD_SIGNAL_INTEGRITY, BSI_LARGE_NUMBER_OF_PHYSICAL_ERRORS, SIGNAL, signal is bad (too many physical errors)
                BAD_SIGNAL_INTEGRITY, BSI_UNSUPPORTED_RATE, SIGNAL, rate is not supported
                BAD_SIGNAL_INTEGRITY, BSI_SERDES_REFERENCE_CLOCK_LOST, SIGNAL, reference clock
                BAD_SIGNAL_INTEGRITY, BSI_SERDES_ALOS, SIGNAL, loss of signal
                NO_CABLE, , UNPLUGGED, no cable
                CABLE_ISSUE, CI_UNSUPPORTED_CABLE, MODULE, cable has a problem (it is not supported)
                CABLE_ISSUE, CI_CABLE_TEST_FAILURE, MODULE, failed its test
                EEPROM_ISSUE, , MODULE, EEPROM
                CALIBRATION_FAILURE, , OTHER, calibration
                POWER_BUDGET_EXCEEDED, , MODULE, more power
                OVERHEAT, , MODULE, overheated
                MODULE, MODULE_CMIS_NOT_READY, MODULE, module has a problem (it is not ready)
                """.lines().map(row -> row.split(", ", 4)).toList();
        var names = new ArrayList<String>();
        for (String[] row : rows) {
            names.add("ETHTOOL_LINK_EXT_STATE_" + row[0]);
            names.add(row[1].isEmpty() ? "0" : "ETHTOOL_LINK_EXT_SUBSTATE_" + row[1]);
        }

        var values = KernelHeaders.evaluate(names, folder).iterator();

        for (String[] row : rows) {
            var reason = LinkDownReasons.of(values.next(), values.next());
            assertThat(reason.text()).contains(row[3]);
            assertThat(reason.cause()).as(row[0]).hasToString(row[2]);
        }
        assertThat(LinkDownReasons.of(200, 3).text()).isEqualTo("the driver gives reason 200");
    }

    private static String inC(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (name.startsWith("SIZEOF_")) {
            return lower.replace("sizeof_", "sizeof(struct ") + ")";
        }
        return name.contains("__") ? "offsetof(struct " + lower.replace("__", ", ") + ")" : name;
    }
}
