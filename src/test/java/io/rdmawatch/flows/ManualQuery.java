package io.rdmawatch.flows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The manual's SQL, run in DuckDB. The benchmark launches this file alone, so it uses no other class of ours. */
final class ManualQuery {
    private ManualQuery() {}

    /** Prints the pairs in the text files that a pattern names. */
    static void main(String[] args) throws IOException, SQLException {
        try (Connection duckDb = open(args[0]);
                Statement sql = duckDb.createStatement()) {
            System.out.println(String.join("\n", pairs(sql, text())));
        }
    }

    /** A database in which {@code flow_logs} is these files. */
    static Connection open(String files) throws SQLException {
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement sql = duckDb.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false");
            sql.execute("""
                    CREATE VIEW flow_logs AS FROM read_csv('%s', auto_detect = false, header = true, delim = ' ', nullstr = '-',
                      columns = {version: int, account_id: text, interface_id: text, srcaddr: text, dstaddr: text,
                        srcport: int, dstport: int, protocol: bigint, packets: bigint, bytes: bigint,
                        start: bigint, "end": bigint, action: text, log_status: text})
                    """.formatted(files).replaceAll(": (\\w+)", ": '$1'"));
        }
        return duckDb;
    }

    static String text() throws IOException {
        return Files.readString(Path.of("docs/flows.md")).replaceFirst("(?s).*```sql\n(WITH.*?)```.*", "$1");
    }

    /** Each pair as "src dst packets bytes". */
    static List<String> pairs(Statement sql, String query) throws SQLException {
        var pairs = new ArrayList<String>();
        try (ResultSet row = sql.executeQuery(query)) {
            while (row.next()) {
                pairs.add(String.join(" ", row.getString(1), row.getString(2), row.getString(3), row.getString(4)));
            }
        }
        return pairs;
    }
}
