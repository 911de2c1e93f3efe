package io.rdmawatch.source.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.fuzz.FuzzTarget;

public final class SysfsFuzz {
    private SysfsFuzz() {}

    public static FuzzTarget target() {
        return FuzzTarget.ofText(
                "sysfs",
                text -> {
                    SysfsValues.stateId(text).ifPresent(id -> assertThat(id).isNotNegative());
                    SysfsValues.rate(text)
                            .ifPresent(rate -> assertThat(rate.lanes()).isNotNegative());
                    assertThat(SysfsValues.guid(text)).matches("|0x[0-9a-f]{16}");
                    assertThat(SysfsValues.lid(text)).isBetween(0, 0xFFFF);
                    assertThat(SysfsValues.pcieWidth(text)).isBetween(0, 32);
                    assertThat(SysfsValues.pcieSpeed(text)).isFinite().isNotNegative();
                },
                "4: ACTIVE",
                "2.5 Gb/sec (1X SDR)",
                "fe80:0000:0000:0000:0812:34ff:fe56:789a",
                "0x1a",
                "16.0 GT/s PCIe");
    }
}
