package io.rdmawatch.sim.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.NodeInfo;
import io.rdmawatch.source.mad.PortCapabilities;
import io.rdmawatch.source.mad.PortInfoDecoder;
import io.rdmawatch.source.mad.Reply;
import java.util.List;
import java.util.function.Predicate;

/** A device's responses to subnet management queries. */
final class SubnetAgent {
    private static final int MASTER = 3;
    private static final int REED_SOLOMON = 2;
    private static final int DESCRIPTION_BYTES = 64;

    private SubnetAgent() {}

    /** Fills in the attribute and gives the status. */
    static int response(SimFabric fabric, SimPort entry, Attribute attribute, byte[] mad) {
        SimDevice device = entry.device;
        switch (attribute) {
            case NODE_INFO ->
                new NodeInfo(
                                device.kind,
                                device.ports.size(),
                                device.systemGuid,
                                device.nodeGuid == 0 ? device.guid : device.nodeGuid,
                                device.guid,
                                entry.number,
                                device.vendorId,
                                device.deviceId)
                        .encode(mad);
            case NODE_DESCRIPTION -> {
                byte[] name = device.name.getBytes(UTF_8);
                System.arraycopy(name, 0, mad, Field.DATA_OFFSET, Math.min(name.length, DESCRIPTION_BYTES));
            }
            case PORT_INFO -> {
                return portInfo(fabric, entry, Field.MODIFIER.getInt(mad), mad);
            }
            case PORT_INFO_EXTENDED -> {
                Field.FEC_CAPABILITIES.set(mad, 1);
                Field.FEC_MODE.set(mad, REED_SOLOMON);
            }
            case SM_INFO -> {
                if (!fabric.runsManager(device)) {
                    return Reply.Refused.UNSUPPORTED;
                }
                Field.MANAGER_GUID.set(mad, device.guid);
                Field.MANAGER_STATE.set(mad, MASTER);
            }
            default -> {
                return Reply.Refused.UNSUPPORTED;
            }
        }
        return 0;
    }

    private static int portInfo(SimFabric fabric, SimPort entry, int number, byte[] mad) {
        SimDevice device = entry.device;
        if (number != 0 && !device.hasPort(number)) {
            return Reply.Refused.BAD_FIELD;
        }
        boolean isSwitch = device.kind == NodeKind.SWITCH;
        if (!isSwitch || number == 0) {
            Field.PORT_LID.set(mad, device.lid);
            Field.PORT_MASTER_LID.set(mad, fabric.manager().lid);
            Field.PORT_CAPABILITIES.set(mad, PortCapabilities.EXTENDED_SPEEDS | PortCapabilities.HAS_MASK_2);
            Field.PORT_CAPABILITIES_2.set(
                    mad, PortCapabilities.PORT_INFO_EXTENDED | PortCapabilities.EXTENDED_SPEEDS_2);
        }
        if (!isSwitch || number != 0) {
            link(number == 0 ? entry : device.port(number), mad);
        }
        return 0;
    }

    private static void link(SimPort port, byte[] mad) {
        Field.PORT_STATE.set(mad, port.isLinked() ? port.stateWhenLinked.id : PortState.DOWN.id);
        Field.PORT_PHYSICAL_STATE.set(mad, port.isLinked() ? PhysicalState.LINK_UP.id : PhysicalState.POLLING.id);
        LinkRate active = port.rate;
        int widths = mask(PortInfoDecoder.LANES_BY_BIT, lanes -> lanes <= port.best.lanes());
        Field.WIDTH_SUPPORTED.set(mad, widths);
        Field.WIDTH_ENABLED.set(mad, widths);
        Field.WIDTH_ACTIVE.set(mad, mask(PortInfoDecoder.LANES_BY_BIT, lanes -> lanes == active.lanes()));
        speeds(
                port,
                mad,
                PortInfoDecoder.SPEEDS_BY_BIT,
                Field.SPEED_SUPPORTED,
                Field.SPEED_ENABLED,
                Field.SPEED_ACTIVE);
        speeds(
                port,
                mad,
                PortInfoDecoder.EXT_SPEEDS_BY_BIT,
                Field.SPEED_EXT_SUPPORTED,
                Field.SPEED_EXT_ENABLED,
                Field.SPEED_EXT_ACTIVE);
        speeds(
                port,
                mad,
                PortInfoDecoder.EXT2_SPEEDS_BY_BIT,
                Field.SPEED_EXT2_SUPPORTED,
                Field.SPEED_EXT2_ENABLED,
                Field.SPEED_EXT2_ACTIVE);
    }

    private static void speeds(
            SimPort port, byte[] mad, List<LinkSpeed> byBit, Field supported, Field enabled, Field active) {
        int able = mask(byBit, speed -> speed.compareTo(port.best.speed()) <= 0);
        supported.set(mad, able);
        enabled.set(mad, able);
        active.set(mad, mask(byBit, speed -> speed == port.rate.speed()));
    }

    private static <T> int mask(List<T> byBit, Predicate<T> isSet) {
        int mask = 0;
        for (int bit = 0; bit < byBit.size(); bit++) {
            mask |= isSet.test(byBit.get(bit)) ? 1 << bit : 0;
        }
        return mask;
    }
}
