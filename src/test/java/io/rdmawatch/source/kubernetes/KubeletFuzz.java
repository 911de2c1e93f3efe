package io.rdmawatch.source.kubernetes;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.testing.FakeKubelet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

public final class KubeletFuzz {
    private KubeletFuzz() {}

    public static FuzzTarget target() {
        byte[] pod = FakeKubelet.pod(
                "ml",
                "trainer",
                FakeKubelet.container(
                        "main",
                        FakeKubelet.devices(FakeKubelet.EFA, "efa_0"),
                        FakeKubelet.claim("dra.net", "pci-0000-10-1b-0")));
        var kubelet = new KubeletSource(
                new KubeletSettings(Path.of("never-opened"), Duration.ofSeconds(1), Map.of(), Path.of("no-sysfs")));
        return new FuzzTarget("kubelet", List.of(pod), kubelet::allocationsIn);
    }
}
