package io.rdmawatch.source.plan;

import io.rdmawatch.model.OperatorException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** A look through a workbook before the library reads it, which would take whatever memory the file asks for. */
final class WorkbookLimits {
    /** A sheet of 500,000 cables in ten columns unpacks to about half of this. */
    private static final int MAX_UNPACKED_MEBIBYTES = 512;

    /** Excel's own limit. The library makes room for every column to the left of a cell. */
    private static final int MAX_COLUMNS = 16_384;

    private static final Pattern CELL = Pattern.compile("[A-Za-z]{1,3}\\d{1,7}");

    private WorkbookLimits() {}

    /** Throws {@link OperatorException} for a workbook that is too large, and {@link IOException} for a damaged one. */
    static void check(byte[] bytes, String name) throws IOException {
        long left = (long) MAX_UNPACKED_MEBIBYTES << 20;
        try (var archive = ZipFile.builder().setByteArray(bytes).get()) {
            for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
                // Excel writes no other method, and the library would look for decoders that are not shipped.
                if (entry.getMethod() != ZipEntry.DEFLATED && entry.getMethod() != ZipEntry.STORED) {
                    throw new IOException("it is packed by an unknown method");
                }
                // The sizes that an archive states can be wrong.
                try (InputStream content = archive.getInputStream(entry)) {
                    left -= IOUtils.skip(content, left + 1);
                }
                if (left < 0) {
                    throw new OperatorException(
                            name + " unpacks to more than the limit of " + MAX_UNPACKED_MEBIBYTES + " MiB",
                            "save only its sheets of cables");
                }
                try (InputStream content = archive.getInputStream(entry)) {
                    checkCells(content);
                } catch (XMLStreamException _) {
                    // It may be a picture. If it is a sheet, the library stops at the same place.
                }
            }
        }
    }

    private static void checkCells(InputStream content) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader xml = factory.createXMLStreamReader(content);
        int room = Integer.MAX_VALUE;
        while (xml.hasNext()) {
            String element = xml.next() == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "";
            if (element.equals("row")) {
                room = MAX_COLUMNS;
            } else if (element.equals("c")) {
                String place = xml.getAttributeValue(null, "r");
                if (--room < 0 || (place != null && !CELL.matcher(place).matches())) {
                    throw new IOException("a cell lies outside its sheet");
                }
            }
        }
    }
}
