package io.rdmawatch.flows.read;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists the files under some paths, each once, however many paths or links lead to it. */
public final class InputFiles {
    /** What AWS and its tools leave beside the logs. */
    private static final Pattern CLUTTER =
            Pattern.compile("\\..*|_SUCCESS|aws-logs-write-test|.*\\.metadata|.*_\\$folder\\$");

    private static final Pattern NAME_OF_A_FLOW_LOG =
            Pattern.compile(".*vpcflowlogs.*|.*\\.(log|log\\.gz|parquet)|[^.]*\\.gz");

    private final Set<Object> seen = new HashSet<>();
    private final List<Input> inputs = new ArrayList<>();

    private InputFiles() {}

    public static List<Input> under(List<Path> paths) throws IOException {
        var files = new InputFiles();
        for (Path path : paths) {
            int first = files.inputs.size();
            Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, files.new Visitor(path));
            files.inputs.subList(first, files.inputs.size()).sort(Comparator.comparing(Input::name));
        }
        return files.inputs;
    }

    private final class Visitor extends SimpleFileVisitor<Path> {
        private final Path root;

        Visitor(Path root) {
            this.root = root;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return isWanted(folder, attributes) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            // A pipe that was merely found would be waited on for ever.
            boolean named = file.equals(root);
            if ((named || !attributes.isOther()) && isWanted(file, attributes)) {
                inputs.add(new FileInput(
                        file,
                        !named
                                && !NAME_OF_A_FLOW_LOG
                                        .matcher(String.valueOf(file.getFileName()))
                                        .matches()));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            if (!(failure instanceof FileSystemLoopException)) {
                inputs.add(new Input(file.toString()) {
                    @Override
                    void read(Content content, BadRows badRows) throws IOException {
                        throw failure;
                    }
                });
            }
            return FileVisitResult.CONTINUE;
        }

        private boolean isWanted(Path path, BasicFileAttributes attributes) {
            return (path.equals(root)
                            || !CLUTTER.matcher(String.valueOf(path.getFileName()))
                                    .matches())
                    && seen.add(Objects.requireNonNullElse(attributes.fileKey(), path));
        }
    }

    private static final class FileInput extends Input {
        private final Path file;
        private final boolean mayBeSomethingElse;

        FileInput(Path file, boolean mayBeSomethingElse) {
            super(file.toString());
            this.file = file;
            this.mayBeSomethingElse = mayBeSomethingElse;
        }

        @Override
        boolean mayBeSomethingElse() {
            return mayBeSomethingElse;
        }

        @Override
        void read(Content content, BadRows badRows) throws IOException {
            content.read(file);
        }
    }
}
