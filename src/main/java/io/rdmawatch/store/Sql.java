package io.rdmawatch.store;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Statements with parameters. */
final class Sql {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface RowVisitor {
        void visit(ResultSet row) throws SQLException;
    }

    private Sql() {}

    /** Gives the number of rows that it changed. */
    static int run(Connection database, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            return run(statement, parameters);
        }
    }

    static int run(PreparedStatement statement, Object... parameters) throws SQLException {
        return bound(statement, parameters).executeUpdate();
    }

    static <T> List<T> list(Connection database, String sql, RowReader<T> reader, Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            return list(statement, reader, parameters);
        }
    }

    static <T> List<T> list(PreparedStatement statement, RowReader<T> reader, Object... parameters)
            throws SQLException {
        var rows = new ArrayList<T>();
        forEach(statement, row -> rows.add(reader.read(row)), parameters);
        return rows;
    }

    static void forEach(Connection database, String sql, RowVisitor visitor, Object... parameters) throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            forEach(statement, visitor, parameters);
        }
    }

    private static void forEach(PreparedStatement statement, RowVisitor visitor, Object... parameters)
            throws SQLException {
        try (ResultSet row = bound(statement, parameters).executeQuery()) {
            while (row.next()) {
                visitor.visit(row);
            }
        }
    }

    /** Of a query that gives one number. */
    static long number(Connection database, String sql, Object... parameters) throws SQLException {
        return list(database, sql, row -> row.getLong(1), parameters).getFirst();
    }

    /** Of a column that is never null. */
    static String text(ResultSet row, int column) throws SQLException {
        return requireNonNull(row.getString(column));
    }

    private static PreparedStatement bound(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}
