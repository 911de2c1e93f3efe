package io.rdmawatch.source.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The strings and nested messages of a protobuf message, by field number. Fields of other types are skipped. */
final class ProtoMessage {
    private final Map<Integer, List<byte[]>> fields = new HashMap<>();

    ProtoMessage(byte[] bytes) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                fields.computeIfAbsent(WireFormat.getTagFieldNumber(tag), _ -> new ArrayList<>())
                        .add(in.readByteArray());
            } else {
                in.skipField(tag);
            }
        }
    }

    List<ProtoMessage> messages(int field) throws IOException {
        var messages = new ArrayList<ProtoMessage>();
        for (byte[] bytes : fields.getOrDefault(field, List.of())) {
            messages.add(new ProtoMessage(bytes));
        }
        return messages;
    }

    List<String> strings(int field) {
        return fields.getOrDefault(field, List.of()).stream()
                .map(bytes -> new String(bytes, UTF_8))
                .toList();
    }

    String string(int field) {
        List<String> values = strings(field);
        return values.isEmpty() ? "" : values.getLast();
    }
}
