package io.rdmawatch.bench;

import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.testing.Mstflint;
import io.rdmawatch.testing.SimRig;
import java.nio.file.Path;

/** Prints how many MADs the real mstlink sends for the module and the counters of one port of a simulated switch. */
public final class MstlinkMads {
    private MstlinkMads() {}

    /** The argument is a folder to work in. */
    public static void main(String[] args) throws Exception {
        SimFabric fabric = new SimRig(1024).fabric;
        try (var mstflint = new Mstflint(fabric, Path.of(args[0]))) {
            mstflint.run("mstlink", fabric.device("leaf01"), "-p", "1/1", "-m", "-c");
            System.out.println(mstflint.requests.size());
        }
    }
}
