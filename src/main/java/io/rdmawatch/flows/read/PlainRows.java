package io.rdmawatch.flows.read;

import io.rdmawatch.flows.count.Direction;
import io.rdmawatch.flows.count.Mac;
import io.rdmawatch.model.TimeText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads EFA records that are spelled exactly as AWS writes them, in one pass and at half the cost of {@link
 * TextRows}. It judges no faults: it declines every other line, which then goes there.
 */
final class PlainRows implements Lines.Shortcut {
    private enum Kind {
        OTHER,
        NUMBER,
        MAC,
        WORD,
        ID
    }

    private static final List<FlowField> NEEDED =
            List.of(FlowField.INTERFACE, FlowField.PACKETS, FlowField.START, FlowField.END, FlowField.ACTION);
    private static final long ACCEPT = Words.of("ACCEPT");
    private static final long OK = Words.of("OK");
    private static final long INGRESS = Words.of("ingress");
    private static final long EGRESS = Words.of("egress");
    private static final long[] POWERS_OF_TEN = Stream.iterate(1L, power -> power * 10)
            .limit(Long.BYTES)
            .mapToLong(power -> power)
            .toArray();

    private final FlowRecords records;
    private final Layout layout;
    private final Kind[] kinds;

    /** Each column's number, address or word; for an id, its start above its end. */
    private final long[] values;

    private PlainRows(FlowRecords records, Layout layout) {
        this.records = records;
        this.layout = layout;
        this.kinds = new Kind[layout.width()];
        this.values = new long[layout.width()];
        Arrays.fill(kinds, Kind.OTHER);
        Stream.of(FlowField.values()).filter(layout::has).forEach(field -> kinds[layout.column(field)] = kindOf(field));
    }

    static Lines.Shortcut of(FlowRecords records, Layout layout) {
        return layout.isComplete() && NEEDED.stream().allMatch(layout::has)
                ? new PlainRows(records, layout)
                : Lines.Shortcut.NONE;
    }

    private static Kind kindOf(FlowField field) {
        return switch (field) {
            case PACKETS, BYTES, START, END -> Kind.NUMBER;
            case SRC, DST -> Kind.MAC;
            case ACTION, STATUS, DIRECTION -> Kind.WORD;
            case INTERFACE, INSTANCE -> Kind.ID;
            case MESSAGE -> Kind.OTHER;
        };
    }

    @Override
    public int take(byte[] bytes, int from, int filled) {
        int at = from;
        for (int column = 0; column < kinds.length; column++) {
            int end = readCell(column, bytes, at, filled);
            if (end == at || end >= filled || bytes[end] != (column == kinds.length - 1 ? '\n' : ' ')) {
                return DECLINED;
            }
            at = end + 1;
        }
        return add(bytes) ? at : DECLINED;
    }

    /** Gives the offset of the first byte that the column's kind does not allow. */
    private int readCell(int column, byte[] bytes, int at, int filled) {
        Kind kind = kinds[column];
        if (kind == Kind.NUMBER) {
            return readNumber(column, bytes, at);
        }
        if (kind == Kind.MAC) {
            values[column] = Mac.parse(bytes, at, at + Mac.LENGTH);
            return values[column] == Mac.NONE ? at : at + Mac.LENGTH;
        }
        long word = Words.at(bytes, at);
        int length = Words.firstMarked(Words.notPrintable(word));
        if (kind == Kind.WORD) {
            values[column] = Words.first(word, length);
            return length == Long.BYTES ? at : at + length;
        }
        int end = at + length;
        while (length == Long.BYTES && end < filled) {
            length = Words.firstMarked(Words.notPrintable(Words.at(bytes, end)));
            end += length;
        }
        values[column] = ((long) at << Integer.SIZE) | end;
        return end;
    }

    /** Of up to 15 digits. */
    private int readNumber(int column, byte[] bytes, int at) {
        long word = Words.at(bytes, at);
        int length = Words.firstMarked(Words.notDigits(word));
        long number = Words.number(word, length);
        if (length == Long.BYTES) {
            word = Words.at(bytes, at + Long.BYTES);
            int more = Math.min(Words.firstMarked(Words.notDigits(word)), Long.BYTES - 1);
            number = more == 0 ? number : number * POWERS_OF_TEN[more] + Words.number(word, more);
            length += more;
        }
        values[column] = number;
        return at + length;
    }

    private boolean add(byte[] bytes) {
        long start = value(FlowField.START);
        long end = value(FlowField.END);
        if (start == 0
                || end < start
                || end > TimeText.LAST_SECOND
                || value(FlowField.ACTION) != ACCEPT
                || (layout.has(FlowField.STATUS) && value(FlowField.STATUS) != OK)
                || !isId(bytes, FlowField.INTERFACE)
                || (layout.has(FlowField.DIRECTION) && direction() == Direction.UNKNOWN)) {
            return false;
        }
        if (records.count(RowKind.EFA, start, end)) {
            int instance = layout.has(FlowField.INSTANCE) && isId(bytes, FlowField.INSTANCE)
                    ? label(bytes, FlowField.INSTANCE)
                    : 0;
            records.batch
                    .between(value(FlowField.SRC), value(FlowField.DST), false)
                    .loggedBy(label(bytes, FlowField.INTERFACE), instance, direction())
                    .add(value(FlowField.PACKETS), value(FlowField.BYTES), start, end);
        }
        return true;
    }

    private Direction direction() {
        long word = layout.has(FlowField.DIRECTION) ? value(FlowField.DIRECTION) : 0;
        return word == EGRESS ? Direction.EGRESS : word == INGRESS ? Direction.INGRESS : Direction.UNKNOWN;
    }

    private boolean isId(byte[] bytes, FlowField field) {
        return FlowRecords.isId(bytes, (int) (value(field) >>> Integer.SIZE), (int) value(field));
    }

    private int label(byte[] bytes, FlowField field) {
        return records.labels.numberOf(bytes, (int) (value(field) >>> Integer.SIZE), (int) value(field));
    }

    private long value(FlowField field) {
        return values[layout.column(field)];
    }
}
