package io.rdmawatch.platform.libc;

import java.io.IOException;
import java.util.Locale;

/** A system call's or a netlink request's failure. */
public final class KernelError extends IOException {
    public static final int EPERM = 1;
    public static final int ENOENT = 2;
    public static final int ENODEV = 19;
    public static final int EINVAL = 22;
    public static final int EOPNOTSUPP = 95;

    private static final long serialVersionUID = 1;

    private final int errno;

    public KernelError(int errno) {
        this.errno = errno;
    }

    public boolean is(int number) {
        return errno == number;
    }

    /** Worded only on demand, since most of these just say that a driver lacks a feature. */
    @Override
    public String getMessage() {
        return Libc.describe(-(long) errno).toLowerCase(Locale.ROOT);
    }
}
