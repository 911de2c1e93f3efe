package io.rdmawatch.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine;

/**
 * Writes a copy of picocli for the start-up cache. Its classes are built for Java 5, which the JVM will not cache; loading
 * them costs a quarter of a check's time. The copy has the same code, with the stack maps that Java 8's format adds.
 */
public final class CacheablePicocli {
    private static final LocalDateTime ANY_FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private CacheablePicocli() {}

    /** Takes the jar to write. */
    public static void main(String[] args) throws IOException, URISyntaxException {
        Path library = Path.of(requireNonNull(
                        requireNonNull(CommandLine.class.getProtectionDomain().getCodeSource())
                                .getLocation())
                .toURI());
        try (var original = new ZipFile(library.toFile());
                var copy = new ZipOutputStream(Files.newOutputStream(Path.of(args[0])))) {
            for (ZipEntry entry : Collections.list(original.entries())) {
                if (entry.getName().startsWith("picocli/") && entry.getName().endsWith(".class")) {
                    var written = new ZipEntry(entry.getName());
                    written.setTimeLocal(ANY_FIXED_TIME);
                    copy.putNextEntry(written);
                    copy.write(withStackMaps(
                            requireNonNull(original.getInputStream(entry)).readAllBytes()));
                }
            }
        }
    }

    private static byte[] withStackMaps(byte[] bytes) {
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        ClassTransform newer = (builder, element) -> builder.with(
                element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element);
        return files.transformClass(
                files.parse(bytes), newer.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
    }
}
