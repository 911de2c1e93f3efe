package io.rdmawatch.source.fabric.mad;

import java.util.Arrays;
import java.util.List;

/**
 * A Get request. It is all that a {@link Transport} can send, so nothing on the fabric can be changed or cleared.
 *
 * @param port the port asked about, or 0
 */
public record Query(Route route, Attribute attribute, int port) {
    public static final int CLASS_SUBNET = 0x01;
    public static final int CLASS_DIRECTED = 0x81;
    public static final int CLASS_PERFORMANCE = 0x04;
    public static final int METHOD_GET = 0x01;
    public static final int PERMISSIVE_LID = 0xFFFF;

    public int managementClass() {
        if (attribute.agent == Attribute.Agent.PERFORMANCE) {
            return CLASS_PERFORMANCE;
        }
        return route instanceof Route.Directed ? CLASS_DIRECTED : CLASS_SUBNET;
    }

    public void encode(byte[] datagram, int transactionId, long managementKey) {
        Arrays.fill(datagram, (byte) 0);
        Field.BASE_VERSION.set(datagram, 1);
        Field.CLASS.set(datagram, managementClass());
        Field.CLASS_VERSION.set(datagram, 1);
        Field.METHOD.set(datagram, METHOD_GET);
        Field.TRANSACTION_ID.set(datagram, transactionId);
        Field.ATTRIBUTE.set(datagram, attribute.id);
        if (attribute.agent == Attribute.Agent.PERFORMANCE) {
            Field.PORT_SELECT.set(datagram, port);
            return;
        }
        Field.MODIFIER.set(datagram, port);
        Field.M_KEY.set(datagram, managementKey);
        if (route instanceof Route.Directed(List<Integer> exits)) {
            Field.HOP_COUNT.set(datagram, exits.size());
            Field.ROUTE_SOURCE_LID.set(datagram, PERMISSIVE_LID);
            Field.ROUTE_DESTINATION_LID.set(datagram, PERMISSIVE_LID);
            for (int hop = 0; hop < exits.size(); hop++) {
                datagram[Field.ROUTE_OFFSET + 1 + hop] = exits.get(hop).byteValue();
            }
        }
    }

    /** Whether a datagram with the right transaction id really is the reply to this query. */
    boolean isAnsweredBy(byte[] reply) {
        if (Field.IS_RESPONSE.get(reply) != 1
                || Field.METHOD.get(reply) != METHOD_GET
                || Field.CLASS.get(reply) != managementClass()) {
            return false;
        }
        if (Field.STATUS.get(reply) != 0) {
            return true;
        }
        if (Field.ATTRIBUTE.get(reply) != attribute.id) {
            return false;
        }
        if (attribute.agent == Attribute.Agent.SUBNET) {
            return Field.MODIFIER.get(reply) == port;
        }
        // An adapter whose driver answers in the firmware's place may leave the port at 0.
        int answered = Field.PORT_SELECT.getInt(reply);
        return port == 0 || answered == port || answered == 0;
    }
}
