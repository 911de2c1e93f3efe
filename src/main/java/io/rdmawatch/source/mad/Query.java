package io.rdmawatch.source.mad;

import java.util.Arrays;
import java.util.List;

/** A Get request. It is all that a {@link Transport} can send, so nothing on the fabric can be changed or cleared. */
public record Query(Route route, Attribute attribute, int modifier, Payload payload) {
    public static final int METHOD_GET = 0x01;
    public static final int PERMISSIVE_LID = 0xFFFF;

    /** Asks about one port, or with 0 about the device. An SMP names the port in its modifier, and a PMA MAD in its data. */
    public Query(Route route, Attribute attribute, int port) {
        this(
                route,
                attribute,
                attribute.managementClass.isSubnet() ? port : 0,
                attribute.managementClass.isSubnet() || port == 0 ? Payload.NONE : new Payload.PortSelect(port));
    }

    public static Query of(Route route, Payload.RegisterRead read) {
        return new Query(route, Attribute.ACCESS_REGISTER, read.register().id, read);
    }

    public ManagementClass managementClass() {
        return attribute.managementClass;
    }

    public Query via(Route other) {
        return new Query(other, attribute, modifier, payload);
    }

    /** The class as the MAD's header has it. */
    public int classId() {
        return route instanceof Route.Directed ? ManagementClass.DIRECTED : managementClass().id;
    }

    public void encode(byte[] mad, int transactionId, long managementKey) {
        Arrays.fill(mad, (byte) 0);
        Field.BASE_VERSION.set(mad, 1);
        Field.CLASS.set(mad, classId());
        Field.CLASS_VERSION.set(mad, 1);
        Field.METHOD.set(mad, METHOD_GET);
        Field.TRANSACTION_ID.set(mad, transactionId);
        Field.ATTRIBUTE.set(mad, attribute.id);
        Field.MODIFIER.set(mad, modifier);
        payload.encode(mad);
        if (managementClass().isSubnet()) {
            Field.M_KEY.set(mad, managementKey);
        }
        if (route instanceof Route.Directed(List<Integer> exits)) {
            Field.HOP_COUNT.set(mad, exits.size());
            Field.ROUTE_SOURCE_LID.set(mad, PERMISSIVE_LID);
            Field.ROUTE_DESTINATION_LID.set(mad, PERMISSIVE_LID);
            for (int hop = 0; hop < exits.size(); hop++) {
                mad[Field.ROUTE_OFFSET + 1 + hop] = exits.get(hop).byteValue();
            }
        }
    }

    /** Whether a MAD with the right transaction id really is the reply to this query. */
    boolean matchesResponse(byte[] reply) {
        if (Field.IS_RESPONSE.get(reply) != 1
                || Field.METHOD.get(reply) != METHOD_GET
                || Field.CLASS.get(reply) != classId()) {
            return false;
        }
        return Field.STATUS.get(reply) != 0
                || (Field.ATTRIBUTE.get(reply) == attribute.id
                        && (!managementClass().isSubnet() || Field.MODIFIER.getInt(reply) == modifier)
                        && payload.isEchoedBy(reply));
    }
}
