package io.rdmawatch.source.mad;

/** The attribute data of a Get. A Get can clear counters, so this is a closed list, and every other bit is zero. */
public sealed interface Payload {
    Payload NONE = new None();

    void encode(byte[] mad);

    /** Whether a reply is about what was asked. */
    boolean isEchoedBy(byte[] reply);

    record None() implements Payload {
        @Override
        public void encode(byte[] mad) {}

        @Override
        public boolean isEchoedBy(byte[] reply) {
            return true;
        }
    }

    /** {@code byIbPort} says that the index is an InfiniBand port number, and not the chip's own. */
    record RegisterRead(Register register, int index, boolean byIbPort) implements Payload {
        public RegisterRead {
            if (index < register.index.min
                    || index > register.index.max
                    || (byIbPort && register.index != Register.Index.PORT)) {
                throw new IllegalArgumentException(register + " has no index " + index);
            }
        }

        @Override
        public void encode(byte[] mad) {
            (register.index == Register.Index.FAN ? RegisterField.FAN : RegisterField.PORT).set(mad, index);
            RegisterField.IS_IB_PORT.set(mad, byIbPort ? 1 : 0);
            RegisterField.GROUP.set(mad, register.group);
            RegisterField.PAGE.set(mad, register.page);
        }

        /** Firmware is not known to echo the index. */
        @Override
        public boolean isEchoedBy(byte[] reply) {
            return Field.MODIFIER.getInt(reply) == register.id;
        }
    }

    record PortSelect(int port) implements Payload {
        @Override
        public void encode(byte[] mad) {
            Field.PORT_SELECT.set(mad, port);
        }

        /** An adapter whose driver replies in the firmware's place may leave the port at 0. */
        @Override
        public boolean isEchoedBy(byte[] reply) {
            int echoed = Field.PORT_SELECT.getInt(reply);
            return echoed == port || echoed == 0;
        }
    }
}
