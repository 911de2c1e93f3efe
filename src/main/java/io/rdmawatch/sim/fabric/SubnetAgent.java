package io.rdmawatch.sim.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.source.fabric.mad.Attribute;
import io.rdmawatch.source.fabric.mad.Field;
import io.rdmawatch.source.fabric.mad.NodeInfo;
import io.rdmawatch.source.fabric.mad.PortCapabilities;
import io.rdmawatch.source.fabric.mad.PortInfoDecoder;
import io.rdmawatch.source.fabric.mad.Reply;
import java.util.List;
import java.util.function.Predicate;

/** A device's answers to subnet management queries. */
final class SubnetAgent {
    private static final int MASTER = 3;
    private static final int REED_SOLOMON = 2;
    private static final int DESCRIPTION_BYTES = 64;

    private SubnetAgent() {}

    /** Fills in the attribute and gives the status. */
    static int answer(SimFabric fabric, SimPort entry, Attribute attribute, byte[] datagram) {
        SimDevice device = entry.device;
        switch (attribute) {
            case NODE_INFO ->
                new NodeInfo(device.kind, device.ports.size(), device.guid, device.guid, entry.number, 0, 0)
                        .encode(datagram);
            case NODE_DESCRIPTION -> {
                byte[] name = device.name.getBytes(UTF_8);
                System.arraycopy(name, 0, datagram, Field.DATA_OFFSET, Math.min(name.length, DESCRIPTION_BYTES));
            }
            case PORT_INFO -> {
                return portInfo(fabric, entry, Field.MODIFIER.getInt(datagram), datagram);
            }
            case PORT_INFO_EXTENDED -> {
                Field.FEC_CAPABILITIES.set(datagram, 1);
                Field.FEC_MODE.set(datagram, REED_SOLOMON);
            }
            case SM_INFO -> {
                if (!fabric.runsManager(device)) {
                    return Reply.Refused.UNSUPPORTED;
                }
                Field.MANAGER_GUID.set(datagram, device.guid);
                Field.MANAGER_STATE.set(datagram, MASTER);
            }
            default -> {
                return Reply.Refused.UNSUPPORTED;
            }
        }
        return 0;
    }

    private static int portInfo(SimFabric fabric, SimPort entry, int number, byte[] datagram) {
        SimDevice device = entry.device;
        if (number != 0 && !device.hasPort(number)) {
            return Reply.Refused.BAD_FIELD;
        }
        boolean isSwitch = device.kind == NodeKind.SWITCH;
        if (!isSwitch || number == 0) {
            Field.PORT_LID.set(datagram, device.lid);
            Field.PORT_MASTER_LID.set(datagram, fabric.manager().lid);
            Field.PORT_CAPABILITIES.set(datagram, PortCapabilities.EXTENDED_SPEEDS | PortCapabilities.HAS_MASK_2);
            Field.PORT_CAPABILITIES_2.set(
                    datagram, PortCapabilities.PORT_INFO_EXTENDED | PortCapabilities.EXTENDED_SPEEDS_2);
        }
        if (!isSwitch || number != 0) {
            link(number == 0 ? entry : device.port(number), datagram);
        }
        return 0;
    }

    private static void link(SimPort port, byte[] datagram) {
        Field.PORT_STATE.set(datagram, port.isLinked() ? port.stateWhenLinked.id : PortState.DOWN.id);
        Field.PORT_PHYSICAL_STATE.set(datagram, port.isLinked() ? PhysicalState.LINK_UP.id : PhysicalState.POLLING.id);
        LinkRate active = port.rate;
        int widths = mask(PortInfoDecoder.LANES_BY_BIT, lanes -> lanes <= port.best.lanes());
        Field.WIDTH_SUPPORTED.set(datagram, widths);
        Field.WIDTH_ENABLED.set(datagram, widths);
        Field.WIDTH_ACTIVE.set(datagram, mask(PortInfoDecoder.LANES_BY_BIT, lanes -> lanes == active.lanes()));
        speeds(
                port,
                datagram,
                PortInfoDecoder.SPEEDS_BY_BIT,
                Field.SPEED_SUPPORTED,
                Field.SPEED_ENABLED,
                Field.SPEED_ACTIVE);
        speeds(
                port,
                datagram,
                PortInfoDecoder.EXT_SPEEDS_BY_BIT,
                Field.SPEED_EXT_SUPPORTED,
                Field.SPEED_EXT_ENABLED,
                Field.SPEED_EXT_ACTIVE);
        speeds(
                port,
                datagram,
                PortInfoDecoder.EXT2_SPEEDS_BY_BIT,
                Field.SPEED_EXT2_SUPPORTED,
                Field.SPEED_EXT2_ENABLED,
                Field.SPEED_EXT2_ACTIVE);
    }

    private static void speeds(
            SimPort port, byte[] datagram, List<LinkSpeed> byBit, Field supported, Field enabled, Field active) {
        int able = mask(byBit, speed -> speed.compareTo(port.best.speed()) <= 0);
        supported.set(datagram, able);
        enabled.set(datagram, able);
        active.set(datagram, mask(byBit, speed -> speed == port.rate.speed()));
    }

    private static <T> int mask(List<T> byBit, Predicate<T> isSet) {
        int mask = 0;
        for (int bit = 0; bit < byBit.size(); bit++) {
            mask |= isSet.test(byBit.get(bit)) ? 1 << bit : 0;
        }
        return mask;
    }
}
