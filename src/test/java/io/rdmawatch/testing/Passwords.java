package io.rdmawatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import java.util.Base64;

public final class Passwords {
    private Passwords() {}

    /** The {@code basic_auth_users} of a web config, from users and passwords in turn. */
    public static String users(String... usersAndPasswords) {
        BCrypt.Hasher hasher =
                BCrypt.with(BCrypt.Version.VERSION_2Y, LongPasswordStrategies.truncate(BCrypt.Version.VERSION_2Y));
        var yaml = new StringBuilder("basic_auth_users:\n");
        for (int i = 0; i < usersAndPasswords.length; i += 2) {
            yaml.append("  %s: %s\n"
                    .formatted(usersAndPasswords[i], hasher.hashToString(4, usersAndPasswords[i + 1].toCharArray())));
        }
        return yaml.toString();
    }

    /** The value of an {@code Authorization} header. */
    public static String header(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }
}
